/// A list whose rows come from the library, and not from a service's reply.
package enum LibraryList: Hashable, Sendable {
    case entries(Set<SourceID>)
    case saved, history, recap, alerts, downloads
    case search(String, lastWordIsUnfinished: Bool)

    /// True for a list of unbounded length, of which only a page is loaded.
    package var isPaged: Bool {
        switch self {
        case .entries, .saved, .history: true
        case .recap, .alerts, .downloads, .search: false
        }
    }

    package var isSearch: Bool {
        if case .search = self { true } else { false }
    }

    /// Nil unless this is a list of web feeds' entries.
    package var sources: Set<SourceID>? {
        guard case .entries(let sources) = self else { return nil }
        return sources
    }
}

/// Which rows of a library list a feed shows. Pages, counts and `ListMark` all use it, so they cover the same rows.
package struct ListQuery: Equatable, Sendable {
    package let feed: Feed
    package let list: LibraryList
    package var mutes: [Rule] = []
    package var hidesRead: Bool = false
    package var isOldestFirst: Bool = false
    /// Includes the hidden, muted and read rows.
    package var showsHidden: Bool = false
    package var filter: Rule?

    package init(feed: Feed, list: LibraryList) {
        self.feed = feed
        self.list = list
    }
}

/// The part of a paged list to load.
package enum ListAnchor: Equatable, Sendable {
    case top, bottom
    case story(StoryID)
}

/// The counts of a whole paged list.
package struct ListCounts: Equatable, Sendable {
    package var rows: Int = 0
    /// Among the rows.
    package var unread: Int = 0
    /// Hidden by the user, or hidden as read.
    package var hidden: Int = 0
    package var muted: Int = 0
    /// Each web feed's unread entries, including those that the list shows under another feed.
    package var unreadBySource: [SourceID: Int] = [:]
    /// For each of a web feed's unread entries whose link other feeds had first, those feeds.
    package var unreadRepeats: [SourceID: [Set<SourceID>]] = [:]

    package init() {}

    /// The unread rows that a list of just these web feeds has.
    package func unread(in sources: Set<SourceID>) -> Int {
        sources.reduce(0) { count, source in
            let repeats = unreadRepeats[source]?.count { !$0.isDisjoint(with: sources) } ?? 0
            return count + (unreadBySource[source] ?? 0) - repeats
        }
    }
}

/// What a paged list holds beyond its loaded rows.
package struct ListExtent: Equatable, Sendable {
    package var rowsBefore: Int = 0
    package var hasRowsAfter: Bool = false
    package var unseenBefore: Int = 0
    package var unseenAfter: Int = 0
    /// The first unseen row that is not loaded: after the page, or else before it.
    package var nextUnseen: StoryID?
    /// Like `nextUnseen`, for unread rows.
    package var nextUnread: StoryID?
    /// Nil on the first screen, which does not wait for the counts.
    package var counts: ListCounts?

    package init() {}

    package var hasUnloadedRows: Bool { rowsBefore > 0 || hasRowsAfter }

    /// The length of the whole list. Nil while it is still being counted.
    package func rowCount(loaded: Int) -> Int? {
        hasRowsAfter ? counts?.rows : rowsBefore + loaded
    }
}
