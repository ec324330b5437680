import Foundation
import HackerNews
import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform
import Testing

@testable import TestSupport

struct ClientTests {
    let site = FakeServices(clock: SystemClock(), stories: 40)

    func client(_ server: LoopbackServer, deadline: Duration = .seconds(30), environment: [String: String] = [:])
        -> HackerNewsClient
    {
        let service = JSONClient(
            transport: RedirectFollower(CurlTransport(environment: environment)), retries: .immediate)
        return HackerNewsClient(api: FirebaseAPI(baseURL: server.url, deadline: deadline, client: service))
    }

    @Test func storiesComeInOrderWithoutTheWithdrawn() async throws {
        site.put(39, ["dead": true])
        site.put(38, ["score": "many", "url": ""])
        site["new"] = [40, 99, 39, 38, 38, 37, 36]
        let server = LoopbackServer(site)
        let stories = try await client(server).stories(in: .new, limit: 3)
        #expect(stories.map(\.id) == [40, 38, 37])
        #expect(stories[1].score == nil)
        #expect(stories[1].url == nil)
        #expect(stories[1].title == "Story 38")
        #expect(site.requests().allSatisfy { $0.headers["User-Agent"] == UserAgent.standardName })
    }

    @Test func aBatchIsBoundedAndReusesConnections() async {
        let server = LoopbackServer(site)
        let ids = await client(server).items(Array(1...40), concurrency: 4).reduce(into: []) { $0.append($1.id) }
        #expect(ids.sorted() == Array(1...40))
        #expect(server.connections.current <= 4)
    }

    @Test(arguments: [(500, 3), (404, 1)]) func onlyPassingFailuresAreRetried(status: Int, attempts: Int) async {
        site.fail("item", status: status)
        let server = LoopbackServer(site)
        await #expect(throws: HackerNewsError.httpStatus(status)) { try await client(server).item(1) }
        #expect(site.requests("item").count == attempts)
    }

    @Test(arguments: [
        "{\"id\":1,\"tit", "<html>Sign in</html>", "[1]", "{\"id\":2}", String(repeating: "[", count: 100_000),
    ])
    func aBadBodyIsAnInvalidReply(body: String) async {
        site.fail("item", status: 200, body: body)
        let server = LoopbackServer(site)
        let error = await #expect(throws: HackerNewsError.self) { try await client(server).item(1) }
        #expect("\(String(describing: error))".contains("invalidReply"))
    }

    @Test func aBrokenCharacterCostsOnlyItself() async throws {
        site.fail("item", status: 200, body: #"{"id":1,"title":"a\ud83d b \ud83d\ude00 \\ud83d"}"#)
        let server = LoopbackServer(site)
        #expect(try await client(server).item(1)?.title == "a\u{FFFD} b 😀 \\ud83d")
    }

    @Test func repliesAreLimited() async {
        let endless = LoopbackServer { _ in .endless }
        await #expect(throws: HackerNewsError.invalidReply(reason: "larger than 1 MiB")) {
            try await client(endless).ids(of: .top)
        }
        site["top"] = Array(0...10_000)
        let server = LoopbackServer(site)
        await #expect(throws: HackerNewsError.invalidReply(reason: "a list of more than 10000 ids")) {
            try await client(server).ids(of: .top)
        }
    }

    @Test func silenceEndsAtTheDeadlineOrOnCancellation() async {
        let server = LoopbackServer { _ in .silence }
        await #expect(throws: HackerNewsError.unreachable(reason: "timed out")) {
            try await client(server, deadline: .milliseconds(50)).item(1)
        }
        let task = Task { try await client(server, deadline: .seconds(3600)).item(1) }
        task.cancel()
        await #expect(throws: HackerNewsError.cancelled) { try await task.value }
    }

    @Test func aProxyIsUsedNamedAndNeverBypassedSilently() async throws {
        let server = LoopbackServer(site)
        let proxy = LoopbackServer { _ in .raw("") }
        let environment = ["http_proxy": "http://name:secret@127.0.0.1:\(proxy.port)"]
        await #expect(throws: HackerNewsError.unreachable(reason: "connection closed (proxy 127.0.0.1:\(proxy.port))"))
        {
            try await client(server, environment: environment).item(1)
        }
        #expect(server.connections.current == 0)
        #expect(
            try await client(server, environment: environment.merging(["no_proxy": "127.0.0.1"]) { $1 }).item(1)?.id
                == 1)
    }
}
