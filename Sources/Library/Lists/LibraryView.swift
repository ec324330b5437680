import NewsbellModel

/// The part of the library that a reader shows.
package struct ViewRequest: Sendable {
    package var lists: [ListRequest] = []
    /// The stories that the reader has loaded. Their states are wanted.
    package var stories: [StoryID: Story] = [:]
    /// Other stories whose states are wanted.
    package var listed: [StoryID] = []
    /// Leaves out whatever takes longer in a larger library: counts, rules and arrivals.
    package var isForFirstScreen: Bool = false

    package init() {}
}

package struct ListRequest: Equatable, Sendable {
    package let query: ListQuery
    package var anchor: ListAnchor = .top
    /// How many rows to load on each side of the anchor.
    package var margin: Int = 60
    package var wantsCounts: Bool = false
    package var arrivals: ArrivalStart = .none

    package init(_ query: ListQuery) {
        self.query = query
    }
}

/// From when a list's new entries are reported.
package enum ArrivalStart: Sendable {
    case none
    case now
    /// From the last `MarkChange.announced`, so that entries stored while no reader ran are included.
    case lastAnnounced
}

/// The loaded rows of a library list.
package struct ListPage: Equatable, Sendable {
    package let request: ListRequest
    package var ids: [StoryID] = []
    /// A story may be missing if only the cache had it.
    package var stories: [StoryID: StoredStory] = [:]
    package var excerpts: [StoryID: Excerpt] = [:]
    package var unseen: Set<StoryID> = []
    /// Nil if the whole list is loaded at once.
    package var extent: ListExtent?

    /// Whether this page has enough rows around the request's anchor.
    package func satisfies(_ wanted: ListRequest) -> Bool {
        guard wanted.query == request.query else { return false }
        guard let extent, wanted != request else { return true }
        guard request.wantsCounts || !wanted.wantsCounts else { return false }
        switch wanted.anchor {
        case .top:
            return extent.rowsBefore == 0 && (!extent.hasRowsAfter || ids.count >= wanted.margin)
        case .bottom:
            return !extent.hasRowsAfter
        case .story(let id):
            guard let index = ids.firstIndex(of: id) else { return false }
            let hasEnoughBefore = extent.rowsBefore == 0 || index >= wanted.margin / 2
            return hasEnoughBefore && (!extent.hasRowsAfter || ids.count - index >= wanted.margin / 2)
        }
    }
}

/// The answer to a `ViewRequest`. It includes the changes that are still waiting for the disk.
package struct LibraryView: Sendable {
    package var marks: Marks = Marks()
    package var pages: [Feed: ListPage] = [:]
    /// The stories of alerts and follows that the reader has not loaded.
    package var stories: [StoredStory] = []
    /// New entries since the last view, oldest first.
    package var arrivals: [Feed: [Story]] = [:]
    /// The number of the newest entry, for `ListMark`.
    package var newestEntry: Int = 0
    /// The entries up to this number have all been reported as arrivals.
    package var reportedEntry: Int = 0
    /// Whether any process is fetching web feeds, so that more arrivals may follow.
    package var isFetchingFeeds: Bool = false
    package var hasSaves: Bool = false
    /// How many times `forget` has run.
    package var erasures: Int = 0
    package var warning: String?
    /// Why the library cannot be read or written. The reader should ask again in a few seconds.
    package var failure: String?
    /// A long change or a long run of arrivals is unfinished. The reader should ask again at once.
    package var isBusy: Bool = false

    package init() {}
}
