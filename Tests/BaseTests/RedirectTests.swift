import Foundation
import NewsbellHTTP
import NewsbellPlatform
import Testing

@testable import TestSupport

struct RedirectTests {
    let site = FakeServices(clock: ManualClock())

    /// Each address, named without its credentials, redirects to the next, and the last one answers.
    func follow(_ chain: [String], headers: [String: String] = [:]) async throws -> HTTPResponse {
        let hops = Locked(chain.dropFirst())
        site.fault = { _ in
            var response = HTTPResponse(status: 301)
            response.redirectTarget = hops.withLock { $0.popFirst() }
            return response.redirectTarget == nil ? HTTPResponse(status: 200) : response
        }
        return try await RedirectFollower(site).send(HTTPRequest(url: chain[0], headers: headers))
    }

    @Test func aChainMayPassThroughHTTPButItsCredentialsMayNot() async throws {
        let response = try await follow(
            ["https://ada:pw@a.example/1", "http://a.example/2", "https://b.example/3", "https://a.example/4"],
            headers: ["Authorization": "Bearer x", "Referer": "https://page.example/"])
        let requests = site.requests()
        #expect(response.status == 200)
        #expect(requests.map { $0.url.contains("ada:pw") } == [true, false, false, true])
        #expect(requests.map { $0.headers["Authorization"] != nil } == [true, false, false, true])
        #expect(requests.map { $0.headers["Referer"] != nil } == [true, false, true, true])
        #expect(response.movedTo == nil)
    }

    @Test func aTokenIsNotSentOverHTTP() async {
        await #expect(throws: HTTPError.refused("redirected to http, which would show a secret")) {
            try await follow(["https://a.example/?token=hush", "http://a.example/feed?token=hush"])
        }
        #expect(site.requests().count == 1)
    }

    @Test func twentyRedirectsAreFollowed() async throws {
        #expect(try await follow((0...20).map { "https://a.example/\($0)" }).url == "https://a.example/20")
    }

    @Test func aCookieLivesForItsChainAlone() async throws {
        let cookies = Locked<[String?]>([])
        let server = LoopbackServer { request in
            cookies.withLock { $0.append(request.headers["Cookie"]) }
            guard request.headers["Cookie"] == nil else { return .response(HTTPResponse(status: 200)) }
            return .response(HTTPResponse(status: 302), headers: ["Location": "/", "Set-Cookie": "seen=1; HttpOnly"])
        }
        let transport = RedirectFollower(CurlTransport(environment: [:]))
        for _ in 0..<2 {
            #expect(try await transport.send(.patient(server.url)).status == 200)
        }
        #expect(cookies.current == [nil, "seen=1", nil, "seen=1"])
    }

    @Test func aCookieDoesNotFollowARedirectToAnotherHost() async throws {
        let cookies = Locked<[String?]>([])
        let proxy = LoopbackServer { request in
            cookies.withLock { $0.append(request.headers["Cookie"]) }
            guard request.url.contains("a.example") else { return .response(HTTPResponse(status: 200)) }
            return .response(
                HTTPResponse(status: 302), headers: ["Location": "http://b.example/", "Set-Cookie": "a=1"])
        }
        let transport = RedirectFollower(CurlTransport(environment: ["http_proxy": proxy.url]))
        _ = try await transport.send(.patient("http://a.example/"))
        #expect(cookies.current == [nil, nil])
    }
}
