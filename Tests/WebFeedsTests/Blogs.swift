import Foundation
import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellProviderKit
import NewsbellWebFeeds

@testable import TestSupport

/// Invented blogs, and the real service that polls them.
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
    }

    static let tides = "https://tides.example/feed"
    static let bench = "https://bench.example/feed"

    let clock = ManualClock()
    let site: FakeServices
    let archive = SQLiteFeedArchive(.memory)
    var configuration = FeedConfiguration(tabs: [Feed(.web)])
    private let services: TestServices

    init(_ lines: String...) {
        site = FakeServices(clock: clock)
        services = TestServices(site, clock: clock, archive: archive)
        configuration.options[all: .subscribe] = lines
    }

    var directory: ServiceDirectory { services.directory }

    func publish(_ url: String = tides, _ posts: [Post], headers: [String: String] = [:]) {
        let xml = "<rss><channel><title>Blog</title>\(posts.map(\.xml).joined())</channel></rss>"
        site.publish(url, Data(xml.utf8), type: "application/rss+xml", headers: headers)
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

    func stories(_ ids: some Sequence<StoryID>) async -> [Story] {
        var stories: [Story] = []
        for id in ids {
            if case .found(let story, _) = await directory.story(id, validator: nil) { stories.append(story) }
        }
        return stories
    }

    func titles(of poll: Poll) async -> [String] {
        await stories(poll.listing?.ids ?? []).map(\.title)
    }
}
