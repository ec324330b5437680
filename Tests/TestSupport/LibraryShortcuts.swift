import NewsbellArticles
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import Testing

extension Library {
    convenience init(_ location: Location = .memory, clock: any TimeSource = SystemClock()) {
        self.init(location, clock: clock) { $0.fullDocument.plainText }
    }

    func mark(_ changes: MarkChange...) {
        mark(changes)
    }

    func mark(_ changes: [MarkChange]) {
        record(changes.map(LibraryChange.mark))
    }

    /// Waits until all that was recorded has been tried.
    @discardableResult
    func flush() async -> LibraryView {
        while true {
            let view = await view(for: ViewRequest())
            if !view.isBusy { return view }
        }
    }

    func prune(_ configuration: FeedConfiguration = FeedConfiguration(tabs: [])) async {
        record([.prune(keptFeeds: [], subscriptions: configuration.query(for: .named("web")))])
        await flush()
    }

    func state(of story: Story) async -> StoryState {
        await marks(of: [story])[story.id]
    }

    /// A feed's stories, as a command lists them.
    func pages(of feed: Feed, _ configuration: FeedConfiguration = FeedConfiguration(tabs: [])) async -> [ListPage] {
        guard let query = configuration.query(for: feed) else {
            preconditionFailure("\(feed.name) is not in the library")
        }
        var pages: [ListPage] = []
        await flush()
        let failure = await forEachPage(of: query, limit: 30) {
            pages.append($0)
            return true
        }
        #expect(failure == nil)
        return pages
    }

    func stories(in feed: Feed, _ configuration: FeedConfiguration = FeedConfiguration(tabs: [])) async -> [Story] {
        await pages(of: feed, configuration).flatMap { page in page.ids.compactMap { page.stories[$0]?.story } }
    }

    func titles(in feed: Feed, _ configuration: FeedConfiguration = FeedConfiguration(tabs: [])) async -> [String] {
        await stories(in: feed, configuration).map(\.title)
    }

    /// The keys of the stories that a search finds.
    func search(_ words: String) async -> [String] {
        await stories(in: Feed(.librarySearch, argument: words)).map(\.id.key)
    }
}
