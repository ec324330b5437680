import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellSync
import Testing

@testable import TestSupport

/// Entries and marks between a library and a server.
struct ServerTests {
    typealias Dialect = FakeReaderServer.Dialect

    /// A machine that has synced with a server that has one feed.
    static func synced(_ dialect: Dialect = .miniflux, posts: Int = 5) async -> (Machine, FakeReaderServer) {
        let server = FakeReaderServer(dialect)
        server.subscribe(Blogs.tides)
        server.crawl(1...posts)
        let machine = Machine(server: server)
        #expect(await machine.syncServer().failure == nil)
        _ = server.takeLog()
        return (machine, server)
    }

    @Test(arguments: Dialect.allCases) func feedsEntriesAndMarksComeDown(dialect: Dialect) async throws {
        let server = FakeReaderServer(dialect)
        server.subscribe(Blogs.tides, title: "Salt & tide", folder: "Sea & sky")
        server.crawl(1...3, name: "1 < 2 &\u{1B}")
        server.change("1 < 2 &\u{1B} 1") { $0.isRead = true }
        server.change("1 < 2 &\u{1B} 2") { $0.isStarred = true }
        let machine = Machine(server: server)
        let outcome = await machine.syncServer()
        #expect(outcome.tally.newEntries == 3)
        #expect(machine.subscriptions.map(\.line) == [#"\#(Blogs.tides) "Sea & sky" "~Salt & tide""#])
        #expect(await machine.titles == ["1 < 2 & 3", "1 < 2 & 2", "1 < 2 & 1"])
        #expect(await machine.read == ["1 < 2 & 1"])
        #expect(await machine.saved == ["1 < 2 & 2"])
        let save = try await machine.entry("1 < 2 & 2")
        #expect(save.publisher == "Salt & tide")
        #expect(await machine.library.text(of: save.id)?.html.contains("The text of entry") == true)
        #expect(machine.site.requests("tides.example").isEmpty)
    }

    @Test(arguments: Dialect.allCases) func marksGoBothWaysAndBack(dialect: Dialect) async throws {
        let (machine, server) = await Self.synced(dialect)
        try await machine.set(.read, true, "Post 1")
        try await machine.set(.saved, true, "Post 2")
        server.change("Post 3") { ($0.isRead, $0.isStarred) = (true, true) }
        let tally = await machine.syncServer().tally
        #expect((tally.sentMarks, tally.receivedMarks) == (2, 2))
        #expect((server.read, server.starred) == (["Post 1", "Post 3"], ["Post 2", "Post 3"]))
        #expect(await machine.read == server.read)

        try await machine.set(.read, false, "Post 3")
        try await machine.set(.saved, false, "Post 3")
        server.change("Post 1", "Post 2") { ($0.isRead, $0.isStarred) = (false, false) }
        await machine.syncServer()
        #expect(server.read.isEmpty)
        #expect(server.starred.isEmpty)
        #expect(await machine.read.isEmpty)
        #expect(await machine.saved.isEmpty)
    }

    @Test func aRoundWithNoChangeTakesFourRequestsWhateverTheNumberOfFeeds() async {
        let (machine, server) = await Self.synced()
        for number in 2...100 {
            server.crawl([number], into: server.subscribe("https://blog\(number).example/feed"), name: "Other")
        }
        await machine.syncServer()
        await machine.restart()
        _ = server.takeLog()
        #expect(await machine.syncServer() == SyncOutcome())
        #expect(
            server.takeLog() == ["accounts/ClientLogin", "stream/items/ids", "stream/items/ids", "subscription/list"])
    }

    @Test func onlyNewItemsAreFetchedAndOnlyTheyAreUnseen() async {
        let (machine, server) = await Self.synced(posts: 40)
        machine.site.forgetRequests()
        server.crawl([41])
        await machine.syncServer()
        let bodies = machine.site.requests("contents").map { String(decoding: $0.body ?? .init(), as: UTF8.self) }
        // The other id is the highest known one, which shows whether the server has been restored.
        #expect(bodies.map { $0.ranges(of: "i=tag").count } == [2])
        var unseen: [String] = []
        _ = await machine.library.forEachPage(
            of: machine.configuration.query(for: .named("web"))!, onlyUnseen: true, limit: 50
        ) {
            unseen += $0.stories.values.map(\.story.title)
            return true
        }
        #expect(unseen == ["Post 41"])
    }

    @Test func aFirstSyncShowsTheNewestFirstAndGoesOnWhereItWasCutOff() async {
        let server = FakeReaderServer()
        server.subscribe(Blogs.tides)
        server.crawl(1...700)
        server.change("Post 7") { $0.isRead = true }
        server.state.withLock { state in
            state.pageSize = 300
            state.losesReply = { [unowned server] _ in server.state.current.log.count { $0.hasSuffix("contents") } == 2
            }
        }
        let machine = Machine(server: server)
        #expect(await machine.syncServer().failure != nil)
        #expect(await machine.titles == (651...700).reversed().map { "Post \($0)" })
        await machine.restart()
        server.state.withLock { $0.losesReply = { _ in false } }
        #expect(await machine.syncServer().tally.newEntries == 650)
        #expect(await machine.titles.count == 700)
        #expect(await machine.read == ["Post 7"])
    }

    @Test(arguments: Dialect.allCases) func aWholeListsMarksAllArrive(dialect: Dialect) async throws {
        let (machine, server) = await Self.synced(dialect, posts: 1100)
        _ = await machine.library.markRead(try #require(machine.configuration.query(for: .named("web"))), before: nil)
        await machine.syncServer(.changes)
        #expect(server.read.count == 1100)
    }

    @Test func aFeedOnBothSidesShowsOnceAndItsMarksAreMerged() async throws {
        let server = FakeReaderServer()
        server.subscribe("http://www.tides.example/feed/")
        server.crawl(2...6)
        server.change("Post 3") { ($0.isRead, $0.link) = (true, $0.link + "?utm_source=feed") }
        server.change("Post 4") { ($0.isStarred, $0.link) = (true, "https://mirror.example/4") }
        server.change("Post 6") { $0.title = "<em>Post</em> 6" }
        let machine = Machine()
        await machine.poll((1...5).map { .numbered($0) })
        try await machine.set(.read, true, "Post 1", "Post 2")
        try await machine.set(.saved, true, "Post 5")
        machine.connect(to: server)
        await machine.syncServer()
        #expect(machine.subscriptions.map(\.isOnServer) == [true])
        #expect(await machine.titles == (1...6).reversed().map { "Post \($0)" })
        #expect(await machine.read == ["Post 1", "Post 2", "Post 3"])
        #expect(await machine.saved == ["Post 4", "Post 5"])
        #expect((server.read, server.starred) == (["Post 2", "Post 3"], ["Post 4", "Post 5"]))
        machine.site.forgetRequests()
        await machine.poll([])
        #expect(machine.site.requests().isEmpty)
    }

    @Test func entriesThatShareALinkKeepTheirOwnMarks() async throws {
        let server = FakeReaderServer()
        server.subscribe(Blogs.tides)
        server.crawl(1...3)
        server.change("Post 1", "Post 2", "Post 3") { $0.link = "https://tides.example/" }
        server.change("Post 1") { $0.isRead = true }
        let machine = Machine(server: server)
        await machine.syncServer()
        try await machine.set(.read, true, "Post 2")
        await machine.syncServer()
        #expect(await machine.read == ["Post 1", "Post 2"])
        #expect(server.read == ["Post 1", "Post 2"])
    }

    @Test func readingALinkOnHackerNewsReadsItsEntryOnTheServer() async {
        let (machine, server) = await Self.synced()
        var story = Story.item(7)
        story.url = "https://posts.example/Post/2"
        await machine.set(.read, true, story)
        await machine.syncServer(.changes)
        #expect(server.read == ["Post 2"])
    }

    @Test func anUnsaveFromElsewhereKeepsTheCopyForTheNextSave() async throws {
        let (machine, server) = await Self.synced()
        let story = try await machine.entry("Post 1")
        await machine.set(.saved, true, story)
        let savedAt = await machine.library.state(of: story).savedAt
        await machine.syncServer()
        for isStarred in [false, true] {
            machine.clock.jump(by: 86_400)
            server.change("Post 1") { $0.isStarred = isStarred }
            await machine.syncServer()
            #expect(await machine.library.state(of: story).savedAt == (isStarred ? savedAt : nil))
        }
    }

    @Test func forgettingSendsNothingAndFetchesNothingAgain() async throws {
        let (machine, server) = await Self.synced()
        try await machine.set(.read, true, "Post 1")
        await machine.syncServer()
        _ = await machine.library.forget(before: .infinity, subscriptions: [SourceID(address: Blogs.tides)])
        #expect(await machine.syncServer() == SyncOutcome())
        #expect(server.read == ["Post 1"])
        server.change("Post 1") { $0.isRead = false }
        await machine.syncServer()
        #expect(await machine.titles.count == 5)
        #expect(await machine.read.isEmpty)
    }

    @Test func anEntryReachesWhatItsFeedReachesAndTheServerForPictures() async throws {
        let server = FakeReaderServer()
        server.subscribe(Blogs.tides)
        server.crawl([1])
        let machine = Machine()
        machine.connect(to: server, at: "http://127.0.0.1:81")
        await machine.syncServer()
        let directory = TestServices(machine.site, clock: machine.clock, library: machine.library).directory
        let origin = PageLink.Origin.story(try await machine.entry("Post 1").id)
        machine.site.publish("http://127.0.0.1:81/proxy/a", .init([1]))
        var redirect = HTTPResponse(status: 302)
        redirect.redirectTarget = "http://127.0.0.1:82/a"
        machine.site.state.withLock { $0.documents["http://127.0.0.1:81/out"] = redirect }
        #expect(await directory.reach(of: PageLink("http://127.0.0.1:81/", from: origin)) == .publicHosts)
        #expect(try await directory.picture(at: PageLink("http://127.0.0.1:81/proxy/a", from: origin)) == [1])
        for url in ["http://127.0.0.1:82/a", "http://127.0.0.1:81/out"] {
            await #expect(throws: PictureFailure.privateAddress) {
                try await directory.picture(at: PageLink(url, from: origin))
            }
        }
    }
}
