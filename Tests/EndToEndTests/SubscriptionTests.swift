import Foundation
import NewsbellHTTP
import Testing

@testable import TestSupport

struct SubscriptionTests {
    let app: Installation

    init() throws {
        app = try Installation()
        app.site.publish("/blog", Data(#"<link rel="alternate" type="application/rss+xml" href="/feed">"#.utf8))
        publish(["First post"])
    }

    func publish(_ titles: [String]) {
        let text = String(repeating: "The whole text of the post. ", count: 40)
        let items = titles.map { "<item><title>\($0)</title><description>\(text)</description></item>" }
        app.site.publish("/feed", Data("<rss><channel><title>Tides</title>\(items.joined())</channel></rss>".utf8))
    }

    @Test func aFloodOfAlertsRunsEachCommandOnceAndAFewAtATime() async throws {
        let command = #"echo + >>$HOME/turns; echo "$NEWSBELL_TITLE" >>$HOME/ran; sleep 0.01; echo - >>$HOME/turns"#
        try app.home.write(
            ".config/newsbell/config", "subscribe = \(app.address("flood"))\nalert = zebra\non-alert = \(command)\n")
        func publish(_ count: Int) {
            let items = (0..<count).map { Blogs.Post.numbered($0, $0 == 0 ? "First" : "zebra").xml }
            app.site.publish("/flood", Data("<rss>\(items.joined())</rss>".utf8))
        }
        publish(1)
        try await app.withPane("--feed web") { pane in
            #expect(await pane.shows("First 0"))
            publish(251)
            await pane.press("r")
            #expect(await eventually { app.home.read("turns").count { $0 == "-" } == 250 })
        }
        #expect(Set(app.home.read("ran").split(separator: "\n")).count == 250)
        var running = 0
        for sign in app.home.read("turns").split(separator: "\n") {
            running += sign == "+" ? 1 : -1
            #expect(running <= 4)
        }
    }

    @Test func subscribingListingAndMovingAway() async throws {
        try app.home.write(".config/newsbell/config", "# Mine\n")
        let secret = app.address("blog").replacing("//", with: "//me:secret@")
        let subscribed = try await app.newsbell("subscribe", secret, "sea")
        #expect(subscribed.output.hasPrefix("Subscribed to Tides  http://***2adc@127.0.0.1:"))
        #expect(app.site.requests("/feed").first?.headers["Authorization"] != nil)

        let listed = try await app.newsbell("list", "web:sea").output
        let id = try #require(listed.firstMatch(of: /id (w\w+)/)?.1)
        #expect(try await app.newsbell("read", String(id)).output.contains("The whole text"))
        #expect(try await !app.newsbell("subscriptions", "--json").output.contains("secret"))

        let exported = try await app.newsbell("export")
        #expect(exported.errors.contains("holds the secret"))
        let file = try app.home.write("feeds.opml", exported.output)
        #expect(try await app.newsbell("import", file).output == "Added 0 subscriptions; 1 already there, 0 skipped\n")
        #expect(try await app.newsbell("unsubscribe", app.address("feed")).status == 0)
        #expect(app.home.read(".config/newsbell/config") == "# Mine\n")
    }

    @Test func aSubscriptionMadeInTheReaderIsALiveTab() async throws {
        try await app.withPane("--web-interval 0.02") { pane in
            #expect(await pane.shows("Story 3"))
            await pane.press("W", "a", app.address("blog"), "Enter")
            #expect(await pane.shows("▌  Tides"))
            await pane.press("q")
            #expect(await pane.shows("First post"))
            #expect(await pane.shows(" live "))

            publish(["Second post", "First post"])
            #expect(await pane.shows("● Second post"))
            #expect(await eventually { pane.bells == 1 })
            await pane.press("Space")
            #expect(await pane.shows("The whole text"))

            await pane.press("q", "W", "Down", "d")
            #expect(await eventually { app.home.read(".config/newsbell/config").isEmpty })
            await pane.press("U")
            #expect(
                await eventually { app.home.read(".config/newsbell/config") == "subscribe = \(app.address("feed"))\n" })
        }
    }

    @Test func offlineTheStoredEntriesAreListedWithTheirAge() async throws {
        _ = try await app.newsbell("subscribe", app.address("feed"))
        app.site.fault = { _ throws(HTTPError) in throw .timedOut("no answer") }
        let listed = try await app.newsbell("list", "web")
        #expect(listed.output.contains("First post"))
        #expect(listed.errors.contains(/this is a copy from \d+[sm] ago/))
        #expect(listed.status == 0)
    }

    @Test func aFeedIsNotTakenForAnArticle() async throws {
        let read = try await app.newsbell("read", app.address("feed"))
        #expect(read.errors.contains("The link is a feed"))
        #expect(read.status == 1)
        try await app.withPane(app.address("feed")) { pane in
            #expect(await pane.shows("Tides · "))
        }
    }

    @Test func aNewGroupKeepsTheLineInPlaceAndATabThatIsLackingIsNamed() async throws {
        let feed = app.address("feed")
        try app.home.write(".config/newsbell/config", "tabs = top\n")
        #expect(try await app.newsbell("subscribe", feed).errors.contains("To see web, add it to tabs"))

        try app.home.write(".config/newsbell/config", "subscribe = \(feed) sea  # daily\ntabs = top\n")
        _ = try await app.newsbell("subscribe", feed, "maps")
        #expect(app.home.read(".config/newsbell/config") == "subscribe = \(feed) sea maps  # daily\ntabs = top\n")
    }

    @Test func aHiddenLinkIsHiddenInEveryFeedThatCarriesIt() async throws {
        let xml = "<rss><channel><item><title>Twice</title><link>https://sea.example/1</link></item></channel></rss>"
        for name in ["one", "two"] {
            app.site.publish("/" + name, Data(xml.utf8))
            _ = try await app.newsbell("subscribe", app.address(name), name)
        }
        try await app.withPane("--tabs web:one,web:two") { pane in
            #expect(await pane.shows("Twice"))
            await pane.press("x", "2")
            #expect(await pane.shows("1 hidden"))
            #expect(await eventually { (try? await app.newsbell("list", "web:two").output) == "" })
            await pane.press("U")
            #expect(await pane.shows("Twice"))
        }
    }
}
