import Foundation
import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellSync
import NewsbellWebFeeds
import Testing

@testable import TestSupport

/// No fault of the network or the server loses or undoes a change.
struct ServerFaultTests {
    typealias Dialect = FakeReaderServer.Dialect

    /// Post 1 is read and Post 2 is saved, on both sides.
    private func marked(_ dialect: Dialect = .miniflux) async throws -> (Machine, FakeReaderServer) {
        let (machine, server) = await ServerTests.synced(dialect)
        try await machine.set(.read, true, "Post 1")
        try await machine.set(.saved, true, "Post 2")
        await machine.syncServer()
        return (machine, server)
    }

    @Test func marksMadeOfflineGoOutAfterARestart() async throws {
        let (machine, server) = try await marked()
        machine.site.fail(status: 502)
        try await machine.set(.read, false, "Post 1")
        try await machine.set(.saved, true, "Post 3")
        #expect(await machine.syncServer().failure == .status(502))
        await machine.restart()
        machine.site.fault = server.answer
        await machine.syncServer()
        #expect((server.read, server.starred) == ([], ["Post 2", "Post 3"]))
    }

    @Test(arguments: [true, false]) func aLostReplyIsNeitherRepeatedNorAllowedToUndoALaterChange(isTakenBack: Bool)
        async throws
    {
        let (machine, server) = await ServerTests.synced()
        server.state.withLock { $0.losesReply = { $0 == "edit-tag" } }
        try await machine.set(.saved, true, "Post 1")
        #expect(await machine.syncServer().failure != nil)
        #expect(server.starred == ["Post 1"])
        server.state.withLock { $0.losesReply = { _ in false } }
        try await machine.set(.saved, !isTakenBack, "Post 1")
        await machine.syncServer()
        #expect(server.starred == (isTakenBack ? [] : ["Post 1"]))
        #expect(await Set(machine.saved) == server.starred)
    }

    @Test func aMarkThatThePhoneSetsAtTheSameMomentIsNotToggledOff() async throws {
        let (machine, server) = await ServerTests.synced()
        server.state.withLock { state in
            state.before = { [unowned server] call in
                guard call == "edit-tag" else { return nil }
                server.change("Post 1") { $0.isStarred = true }
                server.state.withLock { $0.before = nil }
                return nil
            }
        }
        try await machine.set(.saved, true, "Post 1")
        await machine.syncServer(.changes)
        #expect(server.starred == ["Post 1"])
    }

    @Test func aServerThatKeepsNoMarkIsSaidAndTheMarkWaits() async throws {
        let (machine, server) = await ServerTests.synced()
        server.state.withLock { $0.before = { $0 == "edit-tag" ? FakeReaderServer.text("[]") : nil } }
        try await machine.set(.read, true, "Post 1")
        #expect(await machine.syncServer().failure?.sentence == "the server does not keep the marks that it is sent")
        #expect(await machine.read == ["Post 1"])
    }

    @Test func aStaleTokenCostsOneLogin() async throws {
        let (machine, server) = try await marked()
        server.state.withLock { ($0.auth, $0.log) = ("reader/2", []) }
        try await machine.set(.read, true, "Post 3")
        #expect(await machine.syncServer().failure == nil)
        #expect(server.takeLog().count { $0.hasSuffix("ClientLogin") } == 1)
        #expect(server.read == ["Post 1", "Post 3"])
    }

    @Test func aWrongPasswordIsTriedOnceAndSaidWithItsLikelyCause() async {
        let server = FakeReaderServer()
        let machine = Machine(server: server)
        machine.password = "hunter2"
        for _ in 1...3 {
            #expect(
                await machine.syncServer(.demanded).failure?.sentence.contains(
                    "must be turned on, and has a password of its own") == true)
        }
        #expect(server.takeLog() == ["accounts/ClientLogin"])
    }

    @Test func noSecretIsStoredOrFollowsARedirect() async throws {
        let (machine, _) = try await marked()
        var redirect = HTTPResponse(status: 307)
        redirect.redirectTarget = "https://elsewhere.example/?auth=reader/1"
        machine.site.fault = { [redirect] _ in redirect }
        #expect(
            await machine.syncServer().failure?.sentence
                == "the server redirects to https://elsewhere.example, and sync-server must be its final address")
        #expect(machine.site.requests("elsewhere").isEmpty)
        #expect(!machine.site.requests().contains { $0.url.contains("vinegar") || $0.url.contains("reader%2F1") })
        let stored = machine.home.read("library/newsbell.db")
        #expect(stored.contains("Post 1") && !stored.contains("vinegar") && !stored.contains("reader/1"))
    }

    @Test(arguments: [
        ("stream/items/ids", #"{"itemRefs":[]}"#), ("stream/items/ids", "[]"),
        ("stream/items/ids", #"{"itemRefs":[{"id":"5"}]}"#),
        ("stream/items/contents", #"{"items":[]}"#), ("stream/items/contents", "<html>Sign in</html>"),
        ("subscription/list", #"{"subscriptions":[]}"#), ("subscription/list", "[]"),
    ])
    func anEmptyOrPartialReplyChangesNoMark(call: String, reply: String) async throws {
        let (machine, server) = try await marked()
        server.crawl([6])
        server.state.withLock { $0.before = { $0 == call ? FakeReaderServer.text(reply) : nil } }
        await machine.syncServer()
        #expect(await machine.saved == ["Post 2"])
        #expect(await machine.read.isSubset(of: ["Post 1"]))
        try await machine.set(.saved, false, "Post 2")
        server.state.withLock { $0.before = nil }
        await machine.syncServer()
        #expect(await machine.titles.count == 6)
        #expect(await machine.read == ["Post 1"])
        #expect((server.read, server.starred) == (["Post 1"], []))
    }

    /// After the restore, the server fetches some entries again, and Miniflux gives them the ids of others.
    @Test(arguments: Dialect.allCases, [0, 2, 6])
    func aRestoredServerGetsItsMarksBack(dialect: Dialect, refetchedCount: Int) async throws {
        let (machine, server) = await ServerTests.synced(dialect)
        let backup = server.state.current.contents
        server.crawl(6...9)
        await machine.syncServer()
        try await machine.set(.read, true, "Post 1", "Post 9")
        try await machine.set(.saved, true, "Post 2", "Post 8")
        await machine.syncServer()
        server.state.withLock { $0.contents = backup }
        server.crawl([9, 8, 7, 6, 10, 11].prefix(refetchedCount))
        #expect(await machine.syncServer().failure == nil)
        #expect(await machine.titles.count == (refetchedCount == 6 ? 11 : 9))
        #expect(await machine.read == ["Post 1", "Post 9"])
        #expect(await machine.saved == ["Post 2", "Post 8"])
        #expect(server.read == (refetchedCount == 0 ? ["Post 1"] : ["Post 1", "Post 9"]))
        #expect(server.starred == (refetchedCount == 0 ? ["Post 2"] : ["Post 2", "Post 8"]))
        #expect(await machine.syncServer() == SyncOutcome())
    }

    @Test func anotherServerIsMergedWithAndGetsNoMarkByTheOldIDs() async throws {
        let (machine, _) = try await marked()
        try await machine.set(.read, true, "Post 3")
        let other = FakeReaderServer()
        other.crawl(1...5, into: other.subscribe(Blogs.bench), name: "Note")
        other.crawl(1...5, into: other.subscribe(Blogs.tides))
        machine.connect(to: other, at: "https://other.example")
        await machine.syncServer()
        #expect(await machine.titles.count == 10)
        #expect((other.read, other.starred) == (["Post 1", "Post 3"], ["Post 2"]))
    }

    @Test func aFeedThatIsRemovedOnTheServerLeavesItsSaves() async throws {
        let (machine, server) = try await marked()
        server.unsubscribe(1)
        #expect(await machine.syncServer().failure == nil)
        #expect(machine.subscriptions.isEmpty)
        #expect(await machine.saved == ["Post 2"])
    }

    @Test func aLibraryThatHasLostItsFileTakesNoMarkOffTheServer() async throws {
        let (machine, server) = try await marked()
        await machine.restart()
        try FileManager.default.removeItem(atPath: machine.home["library"])
        await machine.syncServer()
        #expect((server.read, server.starred) == (["Post 1"], ["Post 2"]))
        #expect(await machine.saved == ["Post 2"])
    }

    @Test func aRestoreThatLosesAWholeFeedIsNoticedAndNoOtherFeedIsRemovedInItsPlace() async throws {
        let (machine, server) = await ServerTests.synced()
        let backup = server.state.current.contents
        server.crawl([1], into: server.subscribe(Blogs.bench), name: "Note")
        try await machine.set(.saved, true, "Post 2")
        await machine.syncServer()
        let later = server.state.current.contents
        server.state.withLock { $0.contents = backup }
        await machine.syncServer()
        #expect(server.starred == ["Post 2"])

        server.state.withLock { $0.contents = later }
        await machine.syncServer()
        server.state.withLock { $0.contents = backup }
        server.subscribe("https://third.example/feed")
        let bench = try #require(machine.subscriptions.first { $0.name == Blogs.bench })
        machine.changeSubscriptions { $0.remove(bench) }
        await machine.syncServer(.changes)
        #expect(server.feeds.map(\.url) == [Blogs.tides, "https://third.example/feed"])
    }

    @Test func aSubscriptionThatTimesOutHoldsUpNoMark() async throws {
        let (machine, server) = await ServerTests.synced()
        server.state.withLock { $0.before = { $0 == "subscription/edit" ? HTTPResponse(status: 504) : nil } }
        let feed = try #require(Subscription(url: Blogs.bench))
        machine.changeSubscriptions { $0.add(feed) }
        try await machine.set(.saved, true, "Post 1")
        #expect(await machine.syncServer().failure == nil)
        #expect(server.starred == ["Post 1"])
    }

    @Test func aProcessWithOldSettingsDoesNotTakeTheLibraryBack() async throws {
        let (machine, server) = await ServerTests.synced()
        var options = machine.configuration.options
        options[.syncUser] = "kai"
        let newer = ServerSync(account: try #require(SyncAccount(options)), context: machine.context) { _ in
            .success(FakeReaderServer.password)
        }
        #expect(await newer.run(.everything, options: options)?.failure == nil)
        _ = server.takeLog()
        #expect(await machine.syncServer().failure?.sentence.hasPrefix("another newsbell now syncs") == true)
        #expect(server.takeLog().isEmpty)
    }
}
