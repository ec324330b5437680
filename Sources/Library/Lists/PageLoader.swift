import NewsbellModel

/// Keeps the page of one library list up to date.
final class PageLoader {
    /// The most rows of the recap.
    static let recapLength: Int = 500
    private static let searchResults: Int = 30

    let query: ListQuery
    /// Nil for a list that is loaded whole.
    let list: PagedList?
    private var page: ListPage?
    private var isStale: Bool = true
    /// The stories of the last page that have not changed since.
    private var knownStories: [StoryID: StoredStory] = [:]
    /// Where the page was, in case its anchor has left the list.
    private var place: PagedList.Row?

    init(_ query: ListQuery, in database: Database) throws {
        self.query = query
        list = query.list.isPaged ? try PagedList(query, in: database) : nil
    }

    func note(_ tail: ChangeLog.Tail) {
        let causes: Set<ChangeLog.Kind> = [.recap, .alerts].contains(query.list) ? [.notices] : [.kept, .saved]
        isStale = (list?.note(tail) ?? (tail.isEverything || !tail.kinds.isDisjoint(with: causes))) || isStale
        guard tail.isEverything || !tail.kinds.isDisjoint(with: [.entries, .kept, .saved]) else { return }
        knownStories = knownStories.filter { id, stored in
            !tail.isEverything && tail.stories?.contains(id) == false
                && stored.story.source.map(tail.editedSources.contains) != true
        }
    }

    func page(for request: ListRequest, isForFirstScreen: Bool, stories: StoryFinder) throws -> ListPage {
        if let page, !isStale, page.satisfies(request) { return page }
        var loaded: ListPage
        if let list {
            loaded = try load(list, request, isForFirstScreen: isForFirstScreen)
        } else {
            loaded = try Self.wholeList(request, limit: Self.searchResults, stories: stories)
        }

        for id in loaded.ids {
            loaded.stories[id] = try knownStories[id] ?? stories.story(id, preferringSave: query.list == .saved)
        }
        page = loaded
        isStale = isForFirstScreen
        knownStories = loaded.stories
        return loaded
    }

    /// The ids of a list that is not paged. `limit` applies to a search.
    static func wholeList(_ request: ListRequest, limit: Int, stories: StoryFinder) throws -> ListPage {
        var page = ListPage(request: request)
        func ids(_ query: String) throws -> [StoryID] {
            try stories.database.rows(query) { $0.storyID("story") }.withoutRepeats
        }
        switch request.query.list {
        case .recap:
            page.ids = try ids(
                "SELECT story FROM recap_entries ORDER BY reached_at DESC, best_rank LIMIT \(recapLength)")
        case .alerts:
            page.ids = try ids("SELECT story FROM story_alerts ORDER BY raised_at DESC LIMIT \(Marks.alertsKept)")
        case .downloads:
            page.ids = stories.cache.read { try $0.downloads() } ?? []
        case .search(let words, let isUnfinished):
            guard let text = TextQuery(words, lastWordIsUnfinished: isUnfinished) else { break }
            for hit in try TextSearch(database: stories.database, query: text, limit: limit).hits() {
                page.ids.append(hit.id)
                page.excerpts[hit.id] = hit.excerpt
            }
        case .entries, .saved, .history:
            break
        }
        return page
    }

    private func load(_ list: PagedList, _ request: ListRequest, isForFirstScreen: Bool) throws -> ListPage {
        if !isForFirstScreen {
            try list.applyRules()
        }
        let rows = try rows(of: list, around: request.anchor, margin: request.margin)
        var page = ListPage(request: request)
        page.ids = rows.map(\.id)
        var extent = ListExtent()
        extent.hasRowsAfter = try !list.rows(.down, from: rows.last, limit: 1).isEmpty
        extent.counts = request.wantsCounts && !isForFirstScreen ? try list.counts() : nil
        extent.rowsBefore = try countRows(before: rows, of: list, request, total: extent.counts?.rows)
        if query.list.sources != nil {
            page.unseen = Set(rows.filter(\.isUnseen).map(\.id))
        }
        if query.list.sources != nil, extent.hasUnloadedRows, !isForFirstScreen {
            extent.unseenBefore = try list.count(.up, from: rows.first, in: .unseen)
            extent.unseenAfter = try list.count(.down, from: rows.last, in: .unseen)
            extent.nextUnseen = try firstRow(of: list, in: .unseen, outside: rows)
        }
        if extent.hasUnloadedRows, extent.counts?.unread ?? 0 > 0 {
            extent.nextUnread = try firstRow(of: list, in: .unread, outside: rows)
        }
        page.extent = extent
        return page
    }

    /// Counting takes time by the row, so it goes towards the nearer end of the list.
    private func countRows(before rows: [PagedList.Row], of list: PagedList, _ request: ListRequest, total: Int?) throws
        -> Int
    {
        guard request.anchor != .top else { return 0 }
        guard let total, request.anchor == .bottom || page?.extent?.rowsBefore ?? 0 > total / 2 else {
            return try list.count(.up, from: rows.first)
        }
        return try total - rows.count - list.count(.down, from: rows.last)
    }

    private func rows(of list: PagedList, around anchor: ListAnchor, margin: Int) throws -> [PagedList.Row] {
        switch anchor {
        case .top:
            return try list.rows(.down, from: nil, limit: 2 * margin)
        case .bottom:
            return try list.rows(.up, from: nil, limit: 2 * margin).reversed()
        case .story(let id):
            place = try list.place(of: id) ?? place
            let before = try place.map { try list.rows(.up, from: $0, limit: margin) } ?? []
            // Going on from the nearest row before the anchor includes the anchor itself, if it is shown.
            return try before.reversed() + list.rows(.down, from: before.first, limit: 2 * margin - before.count)
        }
    }

    private func firstRow(of list: PagedList, in subset: ListSQL.Subset, outside rows: [PagedList.Row]) throws
        -> StoryID?
    {
        if let next = try list.rows(.down, from: rows.last, limit: 1, in: subset).first { return next.id }
        return try list.rows(.down, from: nil, limit: 1, in: subset).first { !rows.contains($0) }?.id
    }
}
