import Feeds

/// What a publisher says of itself, above its articles.
struct PublisherScreen: ScreenState {
    private let publisher: Publisher
    private var articles: StoryList

    init(publisher: Publisher) {
        self.publisher = publisher
        articles = StoryList(feed: .source(publisher.id))
    }

    var storyList: StoryList? { articles }

    func chrome(in scene: Scene) -> Chrome {
        let header = Line(" " + publisher.name, .strong) + Line("  " + articles.feed.name, .dim)
        return Chrome(header: header, keymap: .publisher, status: FeedStatus(feed: articles.feed, scene: scene).parts)
    }

    func body(in scene: Scene) -> [Line] { profile(in: scene) + articles.lines(in: below(scene)) }

    mutating func settle(in scene: Scene) -> [Effect] {
        articles.settle(in: below(scene))
        return []
    }

    mutating func handle(_ action: Action, in scene: Scene) -> [Intent] {
        switch action {
        case .back: [.pop]
        case .openSite: [publisher.url.map { .effect(.open($0)) } ?? .notice("This publisher gives no address")]
        default: articles.handle(action, in: below(scene))
        }
    }

    /// It takes at most half the height; the description is what gives way.
    private func profile(in scene: Scene) -> [Line] {
        let width = scene.size.proseWidth
        let facts = [
            publisher.category, publisher.country.map { "country: \($0)" },
            publisher.language.map { "language: \($0)" },
        ]
        let factLines =
            (facts.compactMap { $0.map { Line($0, .dim) } } + [publisher.url].compactMap { $0.map { Line($0, .link) } })
            .flowed(to: width)
        let room = max(1, scene.size.rows / 2 - factLines.count - 1)
        var description = publisher.description.map { Line.wrapping($0, to: width) } ?? []
        if description.count > room {
            description = description.prefix(room - 1) + [(description[room - 1] + Line(" …")).truncated(to: width)]
        }
        return (description + factLines).indented(by: .spaces(1)) + (scene.isShort ? [] : [Line()])
    }

    private func below(_ scene: Scene) -> Scene {
        var rest = scene
        rest.size = Size(columns: scene.size.columns, rows: scene.size.rows - profile(in: scene).count)
        return rest
    }
}
