import NewsbellPlatform

package enum BellMode: String, CaseIterable, Sendable {
    case all, alerts, off
}

/// Which of a web feed's entries come first.
package enum EntryOrder: String, CaseIterable, Sendable {
    case newest, oldest
}

/// The part of the configuration that decides what is fetched, what is shown and what rings.
package struct FeedConfiguration: Equatable, Sendable {
    package var tabs: [Feed]
    /// Lists that are polled for their alerts alone. They have no tab, and so count nothing as unseen.
    package var watched: [Feed] = []
    package var interval: Seconds = 3
    package var usesStream: Bool = true
    package var bell: BellMode = .all
    package var alerts: [Rule] = []
    package var mutes: [Rule] = []
    package var hidesRead: Bool = false
    package var entryOrder: EntryOrder = .newest
    package var options: ServiceOptions = ServiceOptions()

    package init(tabs: [Feed]) {
        self.tabs = tabs
    }

    /// Nil unless the feed's rows come from the library.
    package func query(for feed: Feed) -> ListQuery? {
        guard let list = feed.kind.libraryList?(feed, options) else { return nil }
        var query = ListQuery(feed: feed, list: list)
        query.isOldestFirst = isOldestFirst(feed)
        if !feed.has(.hidesNothing) {
            query.mutes = mutes
            query.hidesRead = hidesRead(in: feed)
        }
        return query
    }

    package func isOldestFirst(_ feed: Feed) -> Bool {
        entryOrder == .oldest && feed.has(.listsEntries)
    }

    /// Why a story gets no row in a feed, or nil if it gets one. With a nil story, mutes are not tried.
    package func concealment(of story: Story?, state: StoryState, in feed: Feed) -> Concealment? {
        guard !feed.has(.hidesNothing) else { return nil }
        if state.isHidden { return .hidden }
        if let rule = story.flatMap({ mutes.firstMatch($0, in: feed) }) { return .muted(rule) }
        return state.isRead && hidesRead(in: feed) ? .read : nil
    }

    package func shows(_ story: Story, in feed: Feed, marks: Marks) -> Bool {
        if story.isWithdrawn { return feed.has(.hidesNothing) }
        return concealment(of: story, state: marks[story.id], in: feed) == nil
    }

    private func hidesRead(in feed: Feed) -> Bool {
        feed.has(.hidesRead) || (hidesRead && !feed.has(.listsWhatWasRead))
    }
}

/// Why a story has no row.
package enum Concealment: Equatable, Sendable {
    case hidden, read
    case muted(Rule)

    package var text: String {
        switch self {
        case .hidden: "hidden by you"
        case .read: "hidden as read"
        case .muted(let rule): "muted: " + rule.text.maskingSecrets
        }
    }
}
