import Foundation
import Testing

@testable import TestSupport

@Suite(.serialized) struct JourneyTests {
    @Test func whatIsDownloadedCanBeReadAndSearchedOffline() async throws {
        let app = try Installation()
        for id in 1...3 { app.site.put(id, ["url": app.address("page\(id)")]) }
        app.site.publish("/page2", Data(Sample.page.utf8))
        app.site.publish("/page1", Data(), status: 404)
        app.site.reply(to: 2, "A remark on pendulums")

        let download = try await app.newsbell("download", "top", "--limit", "2")
        #expect(download.status == 1)
        #expect(download.errors == "newsbell: Story 1 (1): The site has no such page (HTTP 404)\n")
        #expect(download.output == "Kept 2 stories of top, with 1 article and 2 discussions.\n")

        app.site.fail()
        for (command, text) in [
            (["list", "top"], "Story 2"), (["read", "2"], "harbour clock"), (["comments", "2"], "pendulums"),
        ] {
            let result = try await run([Installation.binary] + command, environment: app.environment)
            #expect(result.output.contains(text))
            #expect(result.errors.contains(/this is a copy from \d+[sm] ago/))
        }
        #expect(try await app.newsbell("list", "local:pendulum ferry").output.hasPrefix("Story 2  “"))
        #expect(try await app.newsbell("list", "history").output.hasPrefix("Story 2"))

        #expect(try await app.newsbell("forget", "--before", "2026-02-30").status == 2)
        #expect(try await app.newsbell("forget").output == "Forgot 2 stories. Saved stories stay.\n")
        #expect(try await app.newsbell("list", "local:ferry").output == "")
        #expect(try await app.newsbell("comments", "2").status == 1)
    }

    @Test func downloadsAreListedInOrderWhateverBecomesOfTheirFeed() async throws {
        let app = try Installation()
        _ = try await app.newsbell("download", "top", "--limit", "3")
        app.site.fail()
        let listed = try await app.newsbell("list", "downloads").output
        #expect(listed.matches(of: /Story (\d)/).map(\.1) == ["1", "2", "3"])

        _ = try await app.newsbell("mark", "2", "saved")
        _ = try await app.newsbell("forget")
        #expect(try await app.newsbell("list", "downloads").output == "")
        #expect(try await app.newsbell("comments", "2").status == 0)
    }

    @Test func downloadedRepliesOpenOfflineAndStillAlert() async throws {
        let app = try Installation()
        let own = app.site.reply(to: 1, "My own thought", ["by": "oxbow"])
        app.site.reply(to: own, "An old answer")
        _ = try await app.newsbell("download", "replies", "--user", "oxbow")
        let reply = app.site.reply(to: own, "A new answer")
        app.site.reply(to: reply, "And a third voice")
        _ = try await app.newsbell("download", "replies", "--user", "oxbow")

        app.site.fail()
        #expect(try await app.newsbell("list", "replies", "--user", "oxbow").output.contains("A new answer"))
        #expect(try await app.newsbell("status").output.hasSuffix("!1\n"))
        #expect(try await app.newsbell("comments", String(reply)).output.contains("And a third voice"))
        try await app.withPane(String(reply)) { pane in
            #expect(await pane.shows("And a third voice"))
        }
    }

    @Test func theStoredDiscussionOfALinkIsFoundOffline() async throws {
        let app = try Installation()
        app.site.put(1, ["url": app.address("clock?utm_source=mail")])
        app.site.publish("/clock", Data(Sample.page.utf8))
        app.site.reply(to: 1, "A remark on pendulums")
        _ = try await app.newsbell("download", "top", "--limit", "1")

        app.site.fail()
        try await app.withPane(app.address("clock")) { pane in
            #expect(await pane.shows("could not be fetched"))
            await pane.press("c")
            #expect(await pane.shows("A remark on pendulums"))
        }
    }
}
