import Foundation
import NewsbellPlatform
import Testing

@testable import NewsbellHTTP
@testable import TestSupport

struct GateTests {
    let clock = ManualClock()
    let site: FakeServices
    let gate: GatedTransport

    init() {
        site = FakeServices(clock: clock)
        gate = GatedTransport(site, clock: clock)
    }

    /// Returns the request's error, or nil if it succeeded.
    @discardableResult
    func get(_ path: String, host: String = "a.example", _ priority: HTTPRequest.Priority = .normal) async -> HTTPError?
    {
        var request = HTTPRequest(url: "https://\(host)/\(path)")
        request.priority = priority
        do {
            _ = try await JSONClient(transport: gate, retries: .never).get(request) { _ in () }
            return nil
        } catch {
            return error
        }
    }

    @Test(arguments: [
        (429, ["Retry-After": "120"], 120.0), (503, ["retry-after": "7"], 7), (429, [:], 15),
        (429, ["Retry-After": "Thu, 05 Mar 2026 14:03:00 GMT"], 60),
        (429, ["Retry-After": "Sat, 01 Jan 2000 00:00:30 GMT", "Date": "Sat, 01 Jan 2000 00:00:00 GMT"], 30),
        (429, ["Retry-After": "99999999999999999999"], 3600), (429, ["Retry-After": "-5"], 1),
        (429, ["Retry-After": "soon"], 15), (429, ["Retry-After": "0x"], 15),
    ])
    func aPauseHoldsForTheWholeHostAndNoOther(status: Int, headers: [String: String], length: Seconds) async {
        site.fault = { $0.url.hasSuffix("/first") ? HTTPResponse(status: status, headers: HTTPHeaders(headers)) : nil }
        let askedEnd = clock.now.instant + (length == 3600 ? .day : length)
        let paused = HTTPError.paused(HostPause(status: status, end: clock.now.instant + length, askedEnd: askedEnd))
        #expect(await get("first") == paused)
        clock.jump(by: length - 0.5)
        #expect(await get("1.json", .essential) == paused)
        #expect(await get("1.json", host: "b.example") == nil)
        clock.jump(by: 0.5)
        #expect(await get("1.json") == nil)
        #expect(site.requests("a.example").count == 2)
    }

    @Test(arguments: [(500, ""), (404, ""), (200, "null"), (200, "<html>"), (200, "{\"id\":1,\"ti")])
    func aFailingHostGetsABurstAndThenATrickle(status: Int, body: String) async {
        site.fail(status: status, body: body)
        for second in 0..<120 {
            for caller in 0..<20 { await get("item/\(second * 20 + caller)", .bulk) }
            clock.jump(by: 1)
        }
        #expect((50...72).contains(site.requests().count))
    }

    @Test func largeFilesDoNotCountAgainstTheirHost() async {
        site.fault = { request throws(HTTPError) in throw .tooLarge(limit: request.sizeLimit) }
        for number in 0..<200 { _ = try? await gate.send(HTTPRequest(url: "https://a.example/\(number)")) }
        #expect(site.requests().count == 200)
    }

    @Test func brokenItemsStopNeitherTheListsNorSoundItems() async {
        site.fail("broken")
        for _ in 0..<20 {
            for number in 0..<10 { await get("broken/\(number)") }
        }
        #expect(await get("broken/1") == .heldBack(after: .status(500)))
        #expect(await get("newstories.json", .essential) == nil)
        #expect(await get("item/1.json", .bulk) == nil)
    }

    @Test(arguments: [true, false]) func aTimeOutDropsConnectionsOnlyIfNothingElseWasAnswered(isOtherAnswered: Bool)
        async
    {
        site.changeNetwork()
        async let hanging = get("item/1.json")
        await clock.advance(by: 5) { await clock.settle { 1 } }
        if isOtherAnswered {
            site.state.withLock { $0.hasDeadConnections = false }
            #expect(await get("item/2.json") == nil)
            site.changeNetwork()
        }
        clock.jump(by: 5)
        #expect(await hanging == .timedOut("timed out"))
        #expect(site.state.current.hasDeadConnections == isOtherAnswered)
    }

    @Test func aHostLimitHoldsBackOnlyTheRequestsThatSetIt() async {
        site.state.withLock { $0.delay = { _ in 1 } }
        let finished = Locked(0)
        func start(_ url: String, hostLimit: Int?) {
            var request = HTTPRequest(url: url)
            request.hostLimit = hostLimit
            Task { [request] in
                _ = try? await gate.send(request)
                finished.withLock { $0 += 1 }
            }
        }
        for _ in 0..<8 { start("https://a.example/item/1.json", hostLimit: 3) }
        await clock.settle(parked: { gate.waitingCount }) { 8 }
        #expect(site.requests().count == 3)
        start("https://a.example/item/2.json", hostLimit: nil)
        start("https://b.example/item/1.json", hostLimit: 3)
        await clock.settle(parked: { gate.waitingCount }) { 10 }
        #expect(site.requests().count == 5)
        await clock.advance(by: 3) { await clock.settle(parked: { gate.waitingCount }) { 10 - finished.current } }
        #expect(finished.current == 10)
    }

    @Test func concurrencyIsBoundedAndAListGoesFirst() async {
        site.state.withLock { $0.delay = { _ in 1 } }
        let finished = Locked(0)
        func start(_ path: String, _ priority: HTTPRequest.Priority) {
            Task {
                await get(path, priority)
                finished.withLock { $0 += 1 }
            }
        }
        for number in 0..<100 { start("item/\(number % 3 + 1).json", .bulk) }
        await clock.settle(parked: { gate.waitingCount }) { 100 }
        #expect(site.requests().count == HostGate.concurrency)
        start("newstories.json", .essential)
        await clock.advance(by: 1) { await clock.settle(parked: { gate.waitingCount }) { 101 - finished.current } }
        #expect(site.requests("newstories").count == 1)
        await clock.advance(by: 2) { await clock.settle(parked: { gate.waitingCount }) { 101 - finished.current } }
        #expect(finished.current == 101)
    }
}
