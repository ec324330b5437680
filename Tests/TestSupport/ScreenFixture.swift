import NewsbellApp
import NewsbellArticles
import NewsbellEngine
import NewsbellModel
import NewsbellNewsAPI
import NewsbellPlatform
import NewsbellScreens
import NewsbellSettings
import NewsbellWidgets

/// The screens alone, on fixed content, with the answers to their loads given at once.
final class ScreenFixture {
    typealias Channel = Load<DiscussionSnapshot>.Channel

    var reader: Reader
    let clock = ManualClock()
    /// Answers all but the loading of discussions.
    let site: FakeServices
    private(set) var effects: [Effect] = []
    /// The sizes that pictures were asked for in.
    let pictureSizes = Locked<[Size]>([])
    let pageRequests = Locked<[PageLink]>([])
    private let channels = Locked<[StoryID: Channel]>([:])
    private var finishedLoads: [any BackgroundLoad] = []

    init(
        _ keys: [Key] = [], columns: Int = 80, rows: Int = 24, discussion: DiscussionSnapshot = Sample.discussion,
        page: ArticleState? = Sample.pageState, place: ArticlePlace? = nil
    ) async {
        var configuration = Configuration.standard(tabs: [.news, .top, .saved, .digest])
        configuration.feeds.options[.newsAPIKey] = "secret-key"
        site = FakeServices(clock: clock)
        let services = ScreenServices(
            directory: TestServices(site, clock: clock).directory,
            loadDiscussion: { [channels] id, _, channel in
                channels.withLock { $0[id] = channel }
                if id == discussion.id { channel.deliver(discussion) }
            },
            loadArticle: { [pageRequests] link, _, deliver in
                pageRequests.withLock { $0.append(link) }
                page.map(deliver)
            },
            articlePlace: { _ in place },
            drawPicture: { [pictureSizes] _, size, _ in
                pictureSizes.withLock { $0.append(size) }
                return .success(.cells("\u{1B}[38;5;20;48;5;90m▀▀▀▀\u{1B}[0m\n"))
            }, storedText: { _ in Markup(html: "From the store.") })
        reader = Reader(
            settings: .standard(configuration), environment: Reader.Environment(services: services, routes: .installed),
            snapshot: Sample.snapshot, size: Size(columns: columns, rows: rows), time: .utc())
        await send(.wake)
        for key in keys { await send(.key(key)) }
    }

    var screen: String { reader.frame.text }

    func press(_ keys: Key...) async {
        for key in keys { await send(.key(key)) }
    }

    func type(_ text: String) async {
        for scalar in text.unicodeScalars { await press(.character(scalar)) }
    }

    /// Types a line at the prompt, and Enter.
    func command(_ line: String) async {
        await type(":" + line)
        await press(.enter)
    }

    /// As if the settings file had been saved with these lines added.
    func saveSettings(_ lines: String) async {
        await send(.settingsFile(.success(SettingsText("tabs = news, top, saved, digest\n" + lines))))
    }

    var savedChanges: [SettingChange] {
        effects.flatMap { if case .saveSettings(let changes) = $0 { changes } else { [SettingChange]() } }
    }

    func wait(_ seconds: Seconds) async {
        await clock.advance(by: seconds) {}
        await send(.wake)
    }

    func send(_ event: Event) async {
        effects += reader.update(event, at: .utc(clock.now))
        while let load = reader.loads.first(where: { load in !finishedLoads.contains { $0 === load } }) {
            finishedLoads.append(load)
            await load.runWithoutRefreshes()
            effects += reader.update(.wake, at: .utc(clock.now))
        }
    }

    /// Gives an open discussion a new snapshot.
    func deliver(_ discussion: DiscussionSnapshot) async {
        channels.current[discussion.id]?.deliver(discussion)
        await send(.wake)
    }
}
