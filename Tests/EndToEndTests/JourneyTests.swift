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
}
