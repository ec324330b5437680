import Foundation
import NewsbellHTTP
import Testing

@testable import TestSupport

struct TLSTests {
    @Test func certificatesAreVerified() async throws {
        let folder = Scratch()
        try await run([
            "openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-subj",
            "/CN=test",
            "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", folder["key"], "-out", folder["certificate"],
        ])
        let plain = LoopbackServer { _ in .response(HTTPResponse(status: 200)) }
        try folder.write("fine", "HTTP/1.0 200 OK\r\nContent-Length: 2\r\n\r\nhi")
        try folder.write("down", "HTTP/1.0 302 Found\r\nLocation: \(plain.url)\r\nContent-Length: 0\r\n\r\n")
        let script =
            "cd \(folder.path); openssl s_server -HTTP -accept 127.0.0.1:0 -key key -cert certificate >log 2>&1 & echo $! >pid; wait"
        let server = Task { try await run(["sh", "-c", script]) }
        try #require(await eventually { folder.read("log").contains("ACCEPT") && !folder.read("pid").isEmpty })
        let pid = try #require(Int32(folder.read("pid").dropLast()))
        defer {
            kill(pid, SIGTERM)
            server.cancel()
        }
        let port = try #require(folder.read("log").firstMatch(of: /ACCEPT [\d.]+:(\d+)/)).1

        func get(_ path: String, host: String = "127.0.0.1", trusting: Bool = true) async throws(HTTPError)
            -> HTTPResponse
        {
            let transport = RedirectFollower(
                CurlTransport(environment: trusting ? ["SSL_CERT_FILE": folder["certificate"]] : [:]))
            return try await transport.send(.patient("https://\(host):\(port)/\(path)"))
        }
        #expect(try await get("fine").body == Data("hi".utf8))
        let untrusted = await #expect(throws: HTTPError.self) { try await get("fine", trusting: false) }
        #expect(String(describing: untrusted).contains("untrusted certificate"))
        await #expect(throws: HTTPError.refused("the certificate is for another host")) {
            try await get("fine", host: "localhost")
        }
        #expect(try await get("down").url == plain.url)
    }
}
