import Foundation
import NewsbellHTTP
import NewsbellPlatform
import Testing

@testable import TestSupport

struct TransportTests {
    @Test func aReplyCarriesItsHeadersAndItsFinalAddress() async throws {
        let server = LoopbackServer { request in
            guard request.url == "/old" else {
                return .response(HTTPResponse(status: 200), headers: ["X-Mood": "calm"])
            }
            return .response(HTTPResponse(status: 301), headers: ["Location": "/new"])
        }
        let response = try await RedirectFollower(CurlTransport(environment: [:])).send(.patient(server.url + "old"))
        #expect(response.url == server.url + "new")
        #expect(response.headers["x-mood"] == "calm")
        #expect(response.headers["Location"] == nil)
    }

    @Test func aTimeOutDropsEveryConnectionToThatHost() async throws {
        let server = LoopbackServer { $0.url == "/silent" ? .silence : .response(HTTPResponse(status: 200)) }
        let other = LoopbackServer { _ in .response(HTTPResponse(status: 200)) }
        let transport = GatedTransport(CurlTransport(environment: [:]), clock: SystemClock())
        let stuck = Task { try await transport.send(.patient(server.url + "silent")) }
        try #require(await eventually { server.connections.current == 1 })
        for url in [server.url, other.url] { _ = try await transport.send(.patient(url)) }

        var hasty = HTTPRequest(url: server.url + "silent")
        hasty.deadline = .milliseconds(50)
        await #expect(throws: HTTPError.timedOut("timed out")) { try await transport.send(hasty) }
        await #expect(throws: HTTPError.dropped("timed out")) { try await stuck.value }
        let before = server.connections.current
        for url in [server.url, other.url] { _ = try await transport.send(.patient(url)) }
        #expect(server.connections.current == before + 1)
        #expect(other.connections.current == 1)
    }

    @Test func droppingConnectionsClosesIdleOnesToo() async throws {
        let server = LoopbackServer { _ in .response(HTTPResponse(status: 200)) }
        let transport = CurlTransport(environment: [:])
        for _ in 0..<2 { _ = try await transport.send(.patient(server.url)) }
        #expect(server.connections.current == 1)
        transport.dropConnections(to: server.url + "any/path")
        _ = try await transport.send(.patient(server.url))
        #expect(server.connections.current == 2)
    }

    @Test func redirectsStayOnTheWeb() async throws {
        let server = LoopbackServer { request in
            let target = ["/moved": "/here", "/file": "file:///dev/null", "/loop": "/loop"][request.url]
            return target.map { .response(HTTPResponse(status: 307), headers: ["Location": $0]) }
                ?? .response(HTTPResponse(status: 200))
        }
        let transport = RedirectFollower(CurlTransport(environment: [:]))
        var request = HTTPRequest.patient(server.url + "moved")
        #expect(try await transport.send(request).status == 200)
        request.followsRedirects = false
        #expect(try await transport.send(request).status == 307)
        await #expect(throws: HTTPError.refused("too many redirects")) {
            try await transport.send(.patient(server.url + "loop"))
        }
        await #expect(throws: HTTPError.refused("redirected to an address that is not http(s)")) {
            try await transport.send(.patient(server.url + "file"))
        }
    }

    @Test func anEventStreamGivesItsEvents() async {
        let server = LoopbackServer { _ in
            .raw("HTTP/1.1 200 OK\r\n\r\nevent: put\ndata: [1]\n\n: note\r\nevent:keep-alive\r\n\r\nevent: cut")
        }
        let events = await CurlTransport(environment: [:]).events(HTTPRequest(url: server.url)).reduce(into: []) {
            $0.append($1)
        }
        #expect(events.map(\.name) == ["put", "keep-alive"])
        #expect(events.map(\.data) == [Data(" [1]".utf8), nil])
    }

    @Test(arguments: SeededRandom.seeds) func eventsDoNotDependOnHowBytesArrive(seed: Int) {
        var random = SeededRandom(seed)
        let text = random.text(["event: put", "data: x", "\n", "\n\n", "\r"], upTo: 3000)
        let bytes = Array((text + "\n\nevent: last\n\n").utf8)
        var whole = EventStreamParser()
        var piecemeal = EventStreamParser()
        let events = bytes.withUnsafeBytes { whole.consume($0) }
        #expect(events.last?.name == "last")
        #expect(events == bytes.flatMap { [$0].withUnsafeBytes { piecemeal.consume($0) } })
    }
}
