import Foundation
import NewsbellModel
import NewsbellSettings
import NewsbellWebFeeds
import NewsbellWidgets
import Testing

@testable import TestSupport

struct DiscoveryTests {
    static let site = "https://tides.example/"
    let blogs = Blogs()

    func discover(page: String, at path: String = "", feeds: [String]) async throws -> FeedDiscovery.Found {
        blogs.site.publish(Self.site + path, Data(page.utf8))
        for feed in feeds { blogs.publish(Self.site + feed, []) }
        return try await FeedDiscovery(context: blogs.directory.context).feed(at: "tides.example/" + path, tags: [])
            .get()
    }

    @Test(arguments: [
        (#"<link rel="alternate" type="application/rdf+xml" href="a">"#, "a"),
        (#"<link rel="alternate" type="application/json" title="JSON Feed" href="a">"#, "a"),
        (#"<link rel="feed" href="a">"#, "a"), (#"<p>Follow by <a href="a">RSS</a>"#, "a"),
        (#"<a href="/news/atom.xml"><img src="icon.png"></a>"#, "news/atom.xml"), ("<p>Hello", "feed"),
        (#"<link rel="alternate" type="application/rss+xml" href="gone">"#, "index.xml"),
    ])
    func aSitesFeedIsFound(page: String, feed: String) async throws {
        #expect(try await discover(page: page, feeds: [feed]).subscription.url == Self.site + feed)
    }

    @Test func aBlogInAFolderHasItsFeedThere() async throws {
        let found = try await discover(page: "<p>Hello", at: "blog", feeds: ["feed", "blog/index.xml"])
        #expect(found.subscription.url == Self.site + "blog/index.xml")
    }

    @Test(arguments: [("", "feed"), ("tag/sea/", "tag/sea/feed")])
    func theMainFeedIsTakenAndTheOthersAreNamed(path: String, main: String) async throws {
        let feeds = ["comments", "tag/sea/feed", "feed"]
        let links = feeds.map { #"<link rel="alternate" type="application/rss+xml" href="/\#($0)">"# }
        let page = links.joined() + #"<link rel="alternate" type="application/json" href="/api/1">"#
        let found = try await discover(page: page, at: path, feeds: feeds)
        #expect(found.subscription.url == Self.site + main)
        #expect(Set(found.others) == Set(feeds.filter { $0 != main }.map { Self.site + $0 }))
    }

    @Test func thePromptFindsTheFeedToo() async {
        blogs.site.publish(Self.site, Data("<p>Hello".utf8))
        blogs.publish(Blogs.tides, [])
        let pane = await blogs.reader(tabs: [.news])
        await pane.type(":subscribe tides.example/ sea")
        await pane.press(.enter)
        await pane.runLoads()
        #expect(
            pane.effects.contains(
                .saveSettings([SettingChange(name: "subscribe", value: Blogs.tides + " sea", kind: .add)])))
    }
}
