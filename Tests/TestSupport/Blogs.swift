import Foundation
import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellProviderKit
import NewsbellWebFeeds

/// Invented blogs, and the real service that polls them into a library.
final class Blogs {
    struct Post {
        var title: String
        var guid: String?
        var link: String?
        var date: String?
        var text: String?

        var xml: String {
            let fields = ["title": title, "guid": guid, "link": link, "pubDate": date, "description": text]
                .compactMapValues { $0 }
            return "<item>" + fields.sorted { $0.key < $1.key }.map { "<\($0)>\($1)</\($0)>" }.joined() + "</item>"
        }

        /// A higher number is a newer post.
        static func numbered(_ number: Int, _ name: String = "Post") -> Post {
            let date = Date(timeIntervalSince1970: 1_700_000_000 + Double(number) * 60).ISO8601Format()
            return Post(
                title: "\(name) \(number)", guid: "\(name)\(number)", link: "https://posts.example/\(name)/\(number)",
                date: date)
        }
    }

    static let tides = "https://tides.example/feed"
    static let bench = "https://bench.example/feed"

    let folder = Scratch()
    let clock = ManualClock()
    let site: FakeServices
    let library: Library
    var configuration = FeedConfiguration(tabs: [Feed(.web)])
    private let services: TestServices

    init(_ lines: String...) {
        site = FakeServices(clock: clock)
        library = Library(.folder(folder.path), clock: clock)
        services = TestServices(site, clock: clock, library: library)
        configuration.options[all: .subscribe] = lines
    }

    var directory: ServiceDirectory { services.directory }

    /// The services of another process that shares the library.
    var otherProcess: ServiceDirectory {
        TestServices(site, clock: clock, library: Library(.folder(folder.path), clock: clock)).directory
    }

    func publish(_ url: String = tides, _ posts: [Post], headers: [String: String] = [:]) {
        let xml = "<rss><channel><title>Blog</title>\(posts.map(\.xml).joined())</channel></rss>"
        site.publish(url, Data(xml.utf8), type: "application/rss+xml", headers: headers)
    }

    /// Publishes the posts, and polls every subscription.
    func load(_ posts: [Post], into url: String = tides) async {
        publish(url, posts)
        await poll()
    }

    @discardableResult
    func poll(_ urgency: PollRequest.Urgency = .demanded, of feed: Feed = Feed(.web), by other: ServiceDirectory? = nil)
        async -> Poll
    {
        await (other ?? directory).poll(PollRequest(feed: feed, urgency: urgency, configuration: configuration))
    }

    func wait(minutes: Double) async {
        await clock.advance(by: minutes * 60) {}
    }

    func stories(in feed: Feed = Feed(.web)) async -> [Story] {
        await library.stories(in: feed, configuration)
    }

    func titles(in feed: Feed = Feed(.web)) async -> [String] {
        await stories(in: feed).map(\.title)
    }

    func readTitles(in feed: Feed = Feed(.web)) async -> [String] {
        let stories = await stories(in: feed)
        let marks = await library.marks(of: stories)
        return stories.filter { marks[$0.id].isRead }.map(\.title)
    }

    /// A running reader on the same library, as another process would be.
    func reader(tabs: [Feed] = [Feed(.web)], configure: (inout FeedConfiguration) -> Void = { _ in }) async -> TestPane
    {
        let pane = TestPane(site, clock: clock, storeFolder: folder.path, tabs: tabs) { [configuration] in
            $0.options[all: .subscribe] = configuration.options[all: .subscribe]
            configure(&$0)
        }
        await pane.start()
        // The first poll of web feeds waits on a timer of its own, so the pane looks settled before it has answered.
        _ = await eventually {
            await pane.catchUp()
            return tabs.allSatisfy { $0.kind.pace != .ownSchedule || pane.snapshot[$0].health != .loading }
        }
        return pane
    }
}
