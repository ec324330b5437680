import NewsbellPlatform

package enum BellMode: String, CaseIterable, Sendable {
    case all, alerts, off
}

/// The part of the configuration that decides what is fetched and what rings.
package struct FeedConfiguration: Equatable, Sendable {
    package var tabs: [Feed]
    package var interval: Seconds = 3
    package var usesStream: Bool = true
    package var bell: BellMode = .all
    package var alerts: [Rule] = []
    package var mutes: [Rule] = []
    package var hidesRead: Bool = false
    package var options: ServiceOptions = ServiceOptions()

    package init(tabs: [Feed]) {
        self.tabs = tabs
    }

    package func hidesRead(in feed: Feed) -> Bool {
        feed.has(.hidesRead) || (hidesRead && !feed.has(.listsWhatWasRead))
    }

    /// Returns true if the story is listed in the feed.
    package func shows(_ story: Story, in feed: Feed, marks: Marks) -> Bool {
        if feed.has(.hidesNothing) { return true }
        let isHidden = story.isHidden(by: marks.hidden) || (hidesRead(in: feed) && marks.isRead(story))
        return !isHidden && !story.isWithdrawn && !mutes.match(story, in: feed)
    }
}
