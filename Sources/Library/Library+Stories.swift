import NewsbellModel
import NewsbellPlatform

// Single stories and whole lists, for commands and for screens.

/// A service's list as it was last fetched.
package struct CachedList: Sendable {
    package let list: StoredList
    /// The listed stories that the cache has, in order.
    package let stories: [Story]
    /// When the list last changed.
    package let time: Timestamp
}

extension Library {
    private static let rowsPerPage: Int = 500

    /// The first of these stories that is stored. A saved story comes as it was saved. Its text is loaded.
    package func firstStory(among ids: [StoryID]) async -> Story? {
        await find { finder in
            try ids.compactMap { try finder.story($0, preferringSave: true) }.first.map {
                try finder.withText($0.story)
            }
        }
    }

    /// The text of a story whose body is `.inStore`.
    package func text(of story: StoryID) async -> Markup? {
        await find { try $0.text(of: story) }
    }

    /// The discussion of a link that was read, saved or downloaded.
    package func discussion(ofLink url: String) async -> DiscussionLink? {
        await read { try ItemTable(database: $0).discussion(ofLink: url) }
    }

    /// The alerts, follows and unseen marks, and the states of these stories.
    package func marks(of stories: [Story] = []) async -> Marks {
        await perform { session in
            // A command calls this for each story, and must not wait for a lock each time.
            guard session.file.isReadable else { return Marks() }
            do {
                return try session.file.read { database in
                    var marks = try NoticeTables(database: database).marks()
                    for story in stories {
                        marks[story.id] = try StateTable(database: database).state(of: story.identity)
                    }
                    return marks
                }
            } catch {
                session.flush()
                return Marks()
            }
        }
    }

    /// Passes a list's stories to `body` a page at a time, until the list ends or `body` returns false. The caller
    /// applies the query's mutes, so that only the rows that it needs are read.
    /// - Parameters:
    ///   - query: The list.
    ///   - onlyUnseen: Leaves out all but the unseen entries.
    ///   - limit: How many rows the caller expects to need.
    ///   - body: Takes a page.
    /// - Returns: Why the list could not be read, or nil.
    package func forEachPage(
        of query: ListQuery, onlyUnseen: Bool = false, limit: Int, _ body: (ListPage) async -> Bool
    ) async
        -> Failure?
    {
        var unmuted = query
        unmuted.mutes = []
        var last: PagedList.Row?
        repeat {
            let result = await attempt { [request = ListRequest(unmuted), last] session in
                if query.list.isSearch { session.indexEverything() }
                return try session.find {
                    try Self.page(request, after: last, onlyUnseen: onlyUnseen, limit: limit, finder: $0)
                }
            }
            switch result {
            case .failure(let failure): return failure
            case .success(let (page, lastRow)): last = await body(page) ? lastRow : nil
            }
        } while last != nil
        return nil
    }

    package func cachedList(of feed: Feed) async -> CachedList? {
        await perform { session in
            session.cache.read { tables in
                guard let list = try tables.list(of: feed.name), let time = try tables.listTime(of: feed.name) else {
                    return nil
                }
                return CachedList(list: list, stories: try tables.stories.stories(list.ids).map(\.story), time: time)
            }
        }
    }

    package func cachingTime(of story: StoryID) async -> Timestamp? {
        await perform { $0.cache.read { try $0.stories.storingTime(of: story) } }
    }

    /// Nil if the library cannot be read.
    func find<Value: Sendable>(_ body: @escaping @Sendable (StoryFinder) throws -> Value?) async -> Value? {
        try? await attempt { try $0.find(body) }.get()
    }

    private static func page(
        _ request: ListRequest, after last: PagedList.Row?, onlyUnseen: Bool, limit: Int, finder: StoryFinder
    ) throws
        -> (ListPage, PagedList.Row?)
    {
        var page = try PageLoader.wholeList(request, limit: limit, stories: finder)
        var rows: [PagedList.Row] = []
        if request.query.list.isPaged {
            let list = try PagedList(request.query, in: finder.database)
            defer { list.close() }
            rows = try list.rows(
                .down, from: last, limit: last == nil ? min(limit, rowsPerPage) : rowsPerPage,
                in: onlyUnseen ? .unseen : .all)
            page.ids = rows.map(\.id)
        }
        for id in page.ids {
            page.stories[id] = try finder.story(id, preferringSave: request.query.list == .saved)
        }
        return (page, rows.last)
    }
}
