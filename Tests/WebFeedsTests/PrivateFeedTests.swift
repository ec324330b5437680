import Foundation
import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellProviderKit
import NewsbellText
import NewsbellWebFeeds
import NewsbellWidgets
import Testing

@testable import TestSupport

struct PrivateFeedTests {
    static let feed = Blogs.tides + "?token=hush"
    static let post = Blogs.Post(
        title: "Members", link: "https://tides.example/1?id=1&amp;key=hush", text: "&lt;a href=''>x&lt;/a>")

    @Test func twoTokensAreTwoSubscriptions() {
        var options = ServiceOptions()
        options[all: .subscribe] = ["https://one@a.example/feed", "https://two@a.example/feed"]
        #expect(Subscription.all(in: options).count == 2)
    }

    @Test func theTokenIsInNoMessageAndNotInTheLibrary() async throws {
        let blogs = Blogs(Self.feed)
        await blogs.load([Blogs.Post(title: "No link", text: "Words")], into: Self.feed)
        blogs.site.fail()
        let poll = await blogs.poll()
        #expect(poll.problems.map(\.sentence) == [Self.feed.maskingSecrets + ": HTTP 500"])
        #expect(!blogs.folder.read("newsbell.db").contains("hush"))
    }

    @Test func aLinkIsSentOnlyOnceTheUserAgreesAndThenWithoutItsSecret() async throws {
        let blogs = Blogs(Self.feed)
        await blogs.load([Self.post], into: Self.feed)
        let pane = await blogs.reader()
        await pane.press("c")
        await pane.runLoads()
        #expect(pane.screen.contains("from a private feed"))
        #expect(blogs.site.requests("search").isEmpty)
        await pane.press(.enter)
        await pane.runLoads()
        let queries = blogs.site.requests("search").compactMap { WebAddress($0.url)?.parameter("query") }
        #expect(queries == ["tides example 1 id 1"])
    }

    @Test(arguments: [(feed, feed), ("https://hush@tides.example/feed", "https://***@tides.example/feed")])
    func entriesStoredUnderAnOlderMaskStayWithTheirFeed(address: String, formerName: String) async throws {
        let blogs = Blogs(address)
        var update = FeedUpdate(address: formerName, record: FeedRecord())
        var fingerprint = EntryFingerprint()
        fingerprint.key = "wold"
        update.entries = [
            Entry(fingerprint: fingerprint, story: Story(id: StoryID(service: .web, key: "wold"), title: "Old"))
        ]
        #expect(await blogs.library.store(update) == nil)
        await blogs.load([.numbered(1)], into: address)
        #expect(await blogs.titles() == ["Old", "Post 1"])
        #expect(await Array(blogs.library.feedRecords().keys) == [address.maskingSecrets])
    }

    @Test func anEntryThatNamesItsDiscussionOpensItWithoutASearch() async {
        let blogs = Blogs(Blogs.tides)
        let item = "<item><title>One</title><comments>https://news.ycombinator.com/item?id=2</comments></item>"
        blogs.site.publish(Blogs.tides, Data("<rss>\(item)</rss>".utf8))
        let pane = await blogs.reader()
        await pane.press("O", "c")
        #expect(pane.opened == ["https://news.ycombinator.com/item?id=2"])
        #expect(pane.screen.contains("Item 2"))
    }
}
