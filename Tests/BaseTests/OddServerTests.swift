import Foundation
import NewsbellHTTP
import NewsbellPlatform
import Testing

@testable import TestSupport

struct OddServerTests {
    @Test(arguments: ["UTF-8", "none", "binary", "gzip"]) func aBodyThatIsNotCompressedIsRead(encoding: String)
        async throws
    {
        let server = LoopbackServer { _ in
            .response(
                HTTPResponse(status: 200, body: Data("Plain words".utf8)), headers: ["Content-Encoding": encoding])
        }
        #expect(try await CurlTransport(environment: [:]).send(.patient(server.url)).body == Data("Plain words".utf8))
    }

    @Test func aHostNameThatIsNotASCIIIsEncoded() async throws {
        let hosts = Locked<[String?]>([])
        let proxy = LoopbackServer { request in
            hosts.withLock { $0.append(request.headers["Host"]) }
            return .response(HTTPResponse(status: 200))
        }
        _ = try await CurlTransport(environment: ["http_proxy": proxy.url]).send(.patient("http://bücher.example/"))
        #expect(hosts.current == ["xn--bcher-kva.example"])
    }

    @Test func theUserAgentHasTheUsualFormUntilTheUserChangesIt() async throws {
        let names = Locked<[String?]>([])
        let server = LoopbackServer { request in
            names.withLock { $0.append(request.headers["User-Agent"]) }
            return .response(HTTPResponse(status: 200))
        }
        let transport = UserAgent(CurlTransport(environment: [:]), name: nil)
        _ = try await transport.send(.patient(server.url))
        transport.setName("Quiet/1")
        _ = try await transport.send(.patient(server.url))
        #expect(names.current == ["Mozilla/5.0 (compatible; newsbell/\(newsbellVersion); feed reader)", "Quiet/1"])
    }

    @Test func aNameThatAVPNResolvesToItsOwnRangeIsPublic() {
        #expect(!PrivateAddress.contains(resolved: [198, 19, 0, 7]))
        #expect(PrivateAddress.contains(resolved: [192, 168, 0, 7]))
        #expect(PrivateAddress.isNamed(by: "http://198.18.0.7/"))
    }
}
