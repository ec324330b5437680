import Foundation
import NewsbellHTTP
import NewsbellPlatform
import Testing

@testable import TestSupport

struct MethodTests {
    let transport = RedirectFollower(CurlTransport(environment: [:]))
    let received = Locked<[HTTPRequest]>([])

    func server(_ answer: @escaping @Sendable (HTTPRequest) -> LoopbackServer.Reply) -> LoopbackServer {
        LoopbackServer { request in
            received.withLock { $0.append(request) }
            return answer(request)
        }
    }

    func request(_ method: HTTPRequest.Method, _ url: String, body: Data? = Data("a=1".utf8)) -> HTTPRequest {
        var request = HTTPRequest.patient(url)
        request.method = method
        request.body = body
        request.headers = ["Content-Type": "text/plain", "Authorization": "Bearer x"]
        return request
    }

    @Test(arguments: [HTTPRequest.Method.post, .put, .delete], [nil, Data([1, 0, 255]), Data(count: 2 << 20)])
    func theMethodAndBodyArriveWhole(method: HTTPRequest.Method, body: Data?) async throws {
        let server = server { _ in .response(HTTPResponse(status: 201)) }
        #expect(try await transport.send(request(method, server.url, body: body)).status == 201)
        #expect(received.current.map(\.method) == [method])
        #expect(received.current.map(\.body) == [body ?? Data()])
    }

    @Test(arguments: [
        (HTTPRequest.Method.post, 301, HTTPRequest.Method.get), (.post, 302, .get), (.post, 303, .get),
        (.post, 307, .post), (.post, 308, .post), (.put, 302, .put), (.put, 303, .get),
    ])
    func redirectsChangeTheMethodAsBrowsersDo(sent: HTTPRequest.Method, status: Int, next: HTTPRequest.Method)
        async throws
    {
        let server = server {
            .response(HTTPResponse(status: $0.url == "/" ? status : 200), headers: ["Location": "/b"])
        }
        _ = try await transport.send(request(sent, server.url))
        #expect(received.current.map(\.method) == [sent, next])
        let last = try #require(received.current.last)
        #expect(last.body == (next == .get ? nil : Data("a=1".utf8)))
        #expect(last.headers["Content-Type"] == (next == .get ? nil : "text/plain"))
        #expect(last.headers["Authorization"] == "Bearer x")
    }

    @Test func aRedirectToAnotherOriginDropsTheAuthorization() async throws {
        let other = server { _ in .response(HTTPResponse(status: 200)) }
        let first = server { _ in .response(HTTPResponse(status: 307), headers: ["Location": other.url]) }
        _ = try await transport.send(request(.post, first.url))
        #expect(received.current.map { $0.headers["Authorization"] } == ["Bearer x", nil])
    }

    @Test func aPostIsSentOnceEvenIfItsConnectionClosesWithoutAReply() async throws {
        let server = server { $0.method == .get ? .response(HTTPResponse(status: 200)) : .raw("") }
        // The GET leaves an open connection, on which libcurl would retry.
        _ = try await transport.send(.patient(server.url))
        await #expect(throws: HTTPError.unreachable("connection closed")) {
            try await JSONClient(transport: transport, retries: .immediate).get(request(.post, server.url)) { $0 }
        }
        #expect(received.current.map(\.method) == [.get, .post])
    }
}
