import Foundation
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellSync
import Testing

@testable import TestSupport

/// The schedule of running readers that share a library.
final class AgentTests {
    private let server = FakeReaderServer()
    private let machine: Machine
    private var agents: [SyncAgent] = []
    private let news = Locked<[SyncNews]>([])

    init() {
        server.subscribe(Blogs.tides)
        server.crawl(1...3)
        machine = Machine(server: server)
    }

    private func startPane() async {
        let library = Library(.folder(machine.home["library"]), clock: machine.clock)
        let context = ServiceContext(transport: machine.site, library: library, clock: machine.clock)
        let agent = SyncAgent(
            context: context, home: nil, password: { [password = machine.password] _ in .success(password) }
        ) {
            [news] update in news.withLock { $0.append(update) }
        }
        agents.append(agent)
        await agent.configure(machine.configuration.options)
        await wait(0)
        machine.configuration.options.serverFeeds = news.current.last?.serverFeeds ?? []
    }

    private func wait(_ seconds: Seconds) async {
        for agent in agents { await agent.noteLibraryChange() }
        await advance(seconds)
    }

    private func advance(_ seconds: Seconds) async {
        await machine.clock.advance(by: seconds) {
            await machine.clock.settle {
                var count = 0
                for agent in agents { count += await agent.taskCount }
                return count
            }
        }
    }

    @Test func threePanesAskNoMoreOftenThanOne() async {
        for _ in 1...3 { await startPane() }
        _ = server.takeLog()
        await wait(610)
        #expect(server.takeLog().count { $0 == "subscription/list" } == 10)
    }

    @Test func marksGoOutTogetherWithinSecondsAndTheStatusLineStaysQuiet() async throws {
        await startPane()
        _ = server.takeLog()
        try await machine.set(.read, true, "Post 1", "Post 2")
        await wait(2)
        #expect(server.read == ["Post 1", "Post 2"])
        #expect(server.takeLog() == ["stream/items/contents", "edit-tag", "stream/items/contents"])
        #expect(news.current.allSatisfy { $0.failures.isEmpty && $0.progress == nil })
    }

    @Test func whatWaitsOfflineIsSaidUntilItHasGone() async throws {
        await startPane()
        machine.site.fail(status: 502)
        try await machine.set(.saved, true, "Post 1")
        await wait(2)
        #expect(news.current.last?.failures == ["sync: 1 change waiting: HTTP 502"])
        machine.site.fault = server.answer
        await wait(16)
        #expect(server.starred == ["Post 1"])
        #expect(news.current.last?.failures == [])
    }

    @Test func quittingSendsTheLastMark() async throws {
        await startPane()
        try await machine.set(.read, true, "Post 1")
        await agents[0].finish()
        #expect(server.read == ["Post 1"])
    }

    @Test func aWrongPasswordIsNotTriedAgainAndDoesNotHoldUpTheNextStart() async {
        machine.password = "hunter2"
        await startPane()
        await agents[0].refresh()
        await wait(200)
        #expect(server.takeLog() == ["accounts/ClientLogin"])
        #expect(
            news.current.last?.failures.first?.hasPrefix("sync: the server refused the name or the password") == true)
        machine.password = FakeReaderServer.password
        await startPane()
        #expect(await machine.titles.count == 3)
    }

    @Test func aFolderThatGoesAwayIsNamedAtTheNextLook() async throws {
        let drive = Scratch()
        machine.configuration.options = ServiceOptions()
        machine.configuration.options[.syncFolder] = drive["marks"]
        await machine.set(.read, true, .linked(1))
        await startPane()
        await wait(2)
        try FileManager.default.removeItem(atPath: drive["marks"])
        await advance(6)
        #expect(news.current.last?.failures == ["sync folder: \(drive["marks"]) is not there; is it mounted?"])
    }
}
