import NewsbellModel
import NewsbellPlatform

/// Keeps one reader's `LibraryView` up to date. It reads the tail of the change log, and loads only what that names.
final class ViewLoader {
    private static let arrivalsPerView: Int = 200

    private var view: LibraryView = LibraryView()
    private var database: Database?
    private var revision: ChangeLog.Revision?
    private var loaders: [Feed: PageLoader] = [:]
    /// The stories whose states are in the view, as they were looked up.
    private var known: [StoryID: (url: String?, identity: StoryIdentity)] = [:]
    /// For each list, the newest entry that has been considered as an arrival.
    private var cursors: [Feed: Int] = [:]

    /// Makes the next view load everything. Needed when a rollback or a vacuum has dropped the lists' temporary rows.
    func invalidate() {
        closeLists()
        revision = nil
    }

    /// The last view, for when the library cannot be read. Stories that were not looked up count as unmarked.
    func lastView(for request: ViewRequest) -> LibraryView {
        invalidate()
        var last = view
        for id in request.listed + request.stories.keys where last.marks.states[id] == nil {
            last.marks[id] = StoryState()
        }
        return last
    }

    func view(for request: ViewRequest, stories: StoryFinder, now: Timestamp) throws -> LibraryView {
        let log = ChangeLog(database: stories.database)
        let current = try log.revision()
        if database !== stories.database {
            closeLists()
        }
        if revision.map(current.follows) == false {
            cursors = [:]
        }
        let tail = try log.tail(from: revision, to: current)
        database = stories.database
        revision = current

        view.erasures = try stories.database.integer("SELECT erasures FROM library") ?? 0
        view.hasSaves = try stories.database.integer("SELECT 1 FROM saves WHERE unsaved_at IS NULL LIMIT 1") != nil
        view.newestEntry = try stories.database.integer("SELECT max(number) FROM states") ?? 0
        view.isFetchingFeeds =
            try FeedTable(database: stories.database).isAnyClaimed(at: now)
            || ServerTable(database: stories.database).isClaimed(at: now)
        var noticedStories: [StoredStory] = []
        if tail.isEverything || tail.kinds.contains(.notices) {
            noticedStories = try loadNotices(for: request, stories: stories)
        }
        try loadPages(for: request, after: tail, stories: stories)

        var answer = view
        answer.stories = noticedStories
        try addArrivals(for: request, to: &answer, stories: stories)
        try loadStates(for: request, and: answer, after: tail, in: stories.database)
        answer.marks = view.marks
        return answer
    }

    private func closeLists() {
        loaders.values.forEach { $0.list?.close() }
        loaders = [:]
    }

    /// Returns the stories that the notices name and the reader lacks.
    private func loadNotices(for request: ViewRequest, stories: StoryFinder) throws -> [StoredStory] {
        var marks = try NoticeTables(database: stories.database).marks()
        marks.states = view.marks.states
        view.marks = marks
        let ids = (marks.alerts.map(\.story) + marks.follows.keys).filter { request.stories[$0] == nil }
        return try ids.compactMap { try stories.story($0) }
    }

    private func loadPages(for request: ViewRequest, after tail: ChangeLog.Tail, stories: StoryFinder) throws {
        for (feed, loader) in loaders where !request.lists.contains(where: { $0.query == loader.query }) {
            loader.list?.close()
            loaders[feed] = nil
        }
        var pages: [Feed: ListPage] = [:]
        for wanted in request.lists {
            let feed = wanted.query.feed
            let loader = try loaders[feed] ?? PageLoader(wanted.query, in: stories.database)
            loaders[feed] = loader
            loader.note(tail)
            let page = try loader.page(for: wanted, isForFirstScreen: request.isForFirstScreen, stories: stories)
            pages[feed] = page
            view.marks.unseen[feed.name] = page.unseen
        }
        view.pages = pages
    }

    private func addArrivals(for request: ViewRequest, to answer: inout LibraryView, stories: StoryFinder) throws {
        let watched = request.lists.filter { $0.arrivals != .none && $0.query.list.sources != nil }
        cursors = cursors.filter { feed, _ in watched.contains { $0.query.feed == feed } }
        for wanted in watched where !request.isForFirstScreen {
            let feed = wanted.query.feed
            let cursor = try cursors[feed] ?? firstCursor(for: wanted, in: stories.database)
            let found = try loaders[feed]?.list?.arrivals(after: cursor, limit: Self.arrivalsPerView) ?? []
            let hasMore = found.count == Self.arrivalsPerView
            answer.arrivals[feed] = try found.compactMap { try stories.story($0.id)?.story }
            answer.isBusy = answer.isBusy || hasMore
            cursors[feed] = hasMore ? found.last?.number : view.newestEntry
        }
        answer.reportedEntry = cursors.values.min() ?? 0
    }

    private func firstCursor(for request: ListRequest, in database: Database) throws -> Int {
        guard request.arrivals == .lastAnnounced else { return view.newestEntry }
        // A list that has not been a tab for months must not raise alerts for all that the user has seen since.
        let query = """
            SELECT max(up_to, (SELECT min(number) - 1 FROM states INDEXED BY states_unseen WHERE feed IS NOT NULL AND is_unseen))
            FROM announced_entries WHERE list = :list
            """
        return try database.integer(query, ["list": request.query.feed.name]) ?? view.newestEntry
    }

    private func loadStates(
        for request: ViewRequest, and answer: LibraryView, after tail: ChangeLog.Tail, in database: Database
    ) throws {
        let table = StateTable(database: database)
        let listed = request.listed + view.pages.values.flatMap(\.ids)
        let newStories = answer.arrivals.values.joined() + answer.stories.map(\.story)
        func load(_ identity: StoryIdentity, url: String?) throws {
            view.marks[identity.id] = try table.state(of: identity)
            known[identity.id] = (url, identity)
        }
        if !tail.kinds.isEmpty {
            try known.values.filter { tail.affects($0.identity) }.forEach { try load($0.identity, url: $0.url) }
        }
        for story in newStories where known[story.id] == nil {
            try load(story.identity, url: story.url)
        }
        // A story that was listed before it had loaded is looked up again with its link.
        for (id, story) in request.stories where known[id].map({ $0.url != story.url }) ?? true {
            try load(story.identity, url: story.url)
        }
        for id in listed where view.marks.states[id] == nil {
            let story = view.pages.values.lazy.compactMap { $0.stories[id]?.story }.first
            try load(story?.identity ?? StoryIdentity(unloaded: id), url: story?.url)
        }
        if known.count > listed.count + request.stories.count + newStories.count {
            let wanted = Set(listed + request.stories.keys + newStories.map(\.id))
            known = known.filter { wanted.contains($0.key) }
            view.marks.states = view.marks.states.filter { wanted.contains($0.key) }
        }
    }
}
