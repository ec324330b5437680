import Foundation
import Testing

@testable import TestSupport

/// The real binary with a sync server on loopback.
struct SyncCommandTests {
    let server = FakeReaderServer()
    let installation: Installation

    init() throws {
        installation = try Installation()
        installation.site.fault = server.answer
        server.subscribe(Blogs.tides, title: "Tides", folder: "Sea")
        server.crawl(1...3)
        try installation.home.write("password", FakeReaderServer.password + "\nlogin: ada\n")
        try configure()
    }

    private func configure(command: String = "cat ~/password", _ more: String = "") throws {
        let settings =
            "sync-server = \(installation.address(""))\nsync-user = ada\nsync-password-command = \(command)\n"
        try installation.home.write(".config/newsbell/config", settings + more)
    }

    @Test func syncSaysWhatCameAndWent() async throws {
        try configure("sync-folder = ~/shared\n")
        server.change("Post 1") { $0.isStarred = true }
        let first = try await installation.newsbell("sync")
        #expect(
            first == (
                0,
                "server: received 3 entries, 1 mark, 1 change of subscription; sent nothing\nfolder: received nothing; sent 1 mark\n",
                ""
            ))
        _ = try await installation.newsbell("mark", "--feed", "web:sea", "read")
        let second = try await installation.newsbell("sync", "--json")
        #expect(
            second.output.hasPrefix(
                #"{"side":"server","entries":0,"marks_received":0,"marks_sent":3,"subscriptions_received":0,"subscriptions_sent":0,"error":null}"#
            ))
        #expect(server.read.count == 3)
    }

    @Test func oneSidesFailureIsSaidAndDoesNotStopTheOther() async throws {
        try configure(command: "exit 3", "sync-folder = ~/shared\n")
        let result = try await installation.newsbell("sync")
        #expect(
            result == (
                1, "folder: received nothing; sent nothing\n",
                "newsbell: cannot sync with the server: sync-password-command ended with status 3\n"
            ))
        #expect(try await installation.newsbell("sync", "--demo").status == 2)
    }

    @Test func commandsListTheServersEntriesAndChangeItsSubscriptions() async throws {
        #expect(try await installation.newsbell("list", "web:sea").output.contains("Post 3"))
        let feed = installation.address("bench.xml")
        installation.site.publish(
            "/bench.xml", Data("<rss><channel><title>Bench</title></channel></rss>".utf8), type: "application/rss+xml")
        #expect(try await installation.newsbell("subscribe", feed, "Making").status == 0)
        #expect(try await installation.newsbell("unsubscribe", Blogs.tides).status == 0)
        #expect(server.feeds.map { [$0.url, $0.folder] } == [[feed, "Making"]])
        #expect(try await installation.newsbell("subscriptions").output == "Blog  (Making · on the server)  \(feed)\n")
        #expect(!installation.home.read(".config/newsbell/config").contains("subscribe"))
    }

    @Test func theReaderAsksForThePasswordOnTheTerminalSendsMarksAndRingsForNewEntries() async throws {
        try configure(
            command: #"printf 'Password: ' >/dev/tty; read -r typed </dev/tty; echo "$typed""#, "web-interval = 0.02\n")
        try await installation.withPane("--feed web") { pane in
            #expect(await pane.shows("Password:"))
            await pane.press(FakeReaderServer.password, "Enter")
            #expect(await pane.shows("Post 3"))
            await pane.press("s")
            #expect(await eventually { server.starred == ["Post 3"] })
            #expect(pane.bells == 0)
            server.crawl([4])
            #expect(await pane.shows("Post 4"))
            #expect(await eventually { pane.bells == 1 })

            installation.site.fail("reader/api", status: 502)
            await pane.press("s")
            #expect(await pane.shows("sync: 1 change waiting: HTTP 502"))
            installation.site.fault = server.answer
            await pane.press("r")
            #expect(await eventually { await !pane.screen.contains("sync:") })
        }
    }
}
