import Foundation
import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellProviderKit
import NewsbellSync
import NewsbellWebFeeds
import Testing

@testable import TestSupport

/// One machine with a library of its own, which syncs with a server, a folder or both.
final class Machine {
    let home = Scratch()
    let clock = ManualClock()
    let site: FakeServices
    var configuration = FeedConfiguration(tabs: [Feed(.web)])
    var password = FakeReaderServer.password
    private(set) var library: Library
    private var session: ServerSync?

    init(server: FakeReaderServer? = nil, folder: String? = nil) {
        site = FakeServices(clock: clock)
        library = Library(.folder(home["library"]), clock: clock)
        configuration.options[.syncFolder] = folder
        server.map { connect(to: $0) }
    }

    var context: ServiceContext { ServiceContext(transport: RedirectFollower(site), library: library, clock: clock) }

    func connect(to server: FakeReaderServer, at origin: String = "https://rss.example") {
        site.fault = server.answer
        configuration.options[.syncServer] = origin + server.path
        configuration.options[.syncUser] = "ada"
        configuration.options[.syncPasswordCommand] = "print"
        session = nil
    }

    /// Starts another run on the same files, as after a crash.
    func restart() async {
        await library.flush()
        library = Library(.folder(home["library"]), clock: clock)
        session = nil
    }

    @discardableResult
    func syncServer(_ scope: ServerSync.Scope = .everything) async -> SyncOutcome {
        guard let account = SyncAccount(configuration.options) else { return SyncOutcome() }
        let server = session ?? ServerSync(account: account, context: context) { [password] _ in .success(password) }
        session = server
        let outcome = await server.run(scope, options: configuration.options)
        configuration.options.serverFeeds = server.store.feeds
        return outcome ?? SyncOutcome(failure: .refused(advice: "locked"))
    }

    @discardableResult
    func syncFolder() async -> SyncOutcome {
        await FolderSync(options: configuration.options, home: nil, library: library)?.run() ?? SyncOutcome()
    }

    /// Subscribes to the feed in the settings, and fetches it from its site.
    func poll(_ posts: [Blogs.Post], at url: String = Blogs.tides) async {
        let xml = "<rss><channel><title>Blog</title>\(posts.map(\.xml).joined())</channel></rss>"
        site.publish(url, Data(xml.utf8), type: "application/rss+xml")
        configuration.options.subscribe(to: [Subscription(url: url)].compactMap { $0 })
        let directory = ServiceDirectory(catalog: .installed, context: context)
        _ = await directory.wholePoll(PollRequest(feed: Feed(.web), urgency: .demanded, configuration: configuration))
    }

    /// Changes the subscriptions as a screen or a command does.
    func changeSubscriptions(_ change: (inout ServiceOptions) -> Void) {
        let before = configuration.options.serverFeeds
        change(&configuration.options)
        library.mark(ServerRequest.all(from: before, to: configuration.options.serverFeeds).map(MarkChange.requested))
    }

    var subscriptions: [Subscription] { Subscription.all(in: configuration.options) }
    var entries: [Story] { get async { await library.stories(in: Feed(.web), configuration) } }
    var titles: [String] { get async { await entries.map(\.title) } }
    var saved: [String] { get async { await library.titles(in: .saved).sorted() } }

    var read: Set<String> {
        get async {
            let stories = await entries
            let marks = await library.marks(of: stories)
            return Set(stories.filter { marks[$0.id].isRead }.map(\.title))
        }
    }

    func entry(_ title: String) async throws -> Story {
        let stories = await entries + library.stories(in: .saved)
        return try #require(stories.first { $0.title == title })
    }

    func set(_ mark: SyncedMark, _ isSet: Bool = true, _ titles: String...) async throws {
        for title in titles { await set(mark, isSet, try await entry(title)) }
    }

    func set(_ mark: SyncedMark, _ isSet: Bool = true, _ story: Story) async {
        let now = clock.now.wallTime
        switch mark {
        case .read: library.mark(isSet ? story.reading(at: now) : [.unread(story.identity)])
        case .hidden: library.mark(isSet ? .hidden(story.identity, at: now) : .shownAgain(story.identity))
        case .saved: library.mark(isSet ? .saved(story, at: now) : .unsaved(story))
        }
        await library.flush()
    }
}

extension Story {
    /// A story of Hacker News with a link.
    static func linked(_ number: Int, _ title: String = "A story") -> Story {
        var story = Story.item(number, title)
        story.url = "https://news.example/\(number)"
        return story
    }
}

extension Scratch {
    var names: [String] { ((try? FileManager.default.contentsOfDirectory(atPath: path)) ?? []).sorted() }
    var allText: String { names.map(read).joined() }
}
