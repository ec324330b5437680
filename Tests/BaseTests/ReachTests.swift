import Foundation
import NewsbellHTTP
import NewsbellPlatform
import Testing

@testable import TestSupport

struct ReachTests {
    @Test(arguments: [
        "localhost", "LOCALHOST.", "a.localhost", "printer", "nas.local", "127.0.0.1", "127.1", "0x7f.0.0.1",
        "2130706433",
        "0.0.0.0", "10.1.2.3", "172.31.0.1", "192.168.0.1", "169.254.0.1", "100.64.0.1", "[::1]", "[fe80::1]",
        "[fd00::1]",
        "[::ffff:10.0.0.1]", "[64:ff9b::7f00:1]", "tides.example@10.0.0.1:8080",
    ])
    func privateHostsAreKnownByTheirText(host: String) {
        #expect(PrivateAddress.isNamed(by: "http://\(host)/a b"))
    }

    @Test(arguments: [
        "tides.example", "localhost.example", "172.32.0.1", "203.0.113.7", "[2001:db8::1]", "10.0.0.1@tides.example",
    ])
    func publicHostsAreNotTakenForPrivate(host: String) {
        #expect(!PrivateAddress.isNamed(by: "http://\(host)/"))
    }

    @Test func aNameThatResolvesToAPrivateAddressGetsNoConnection() async throws {
        let server = LoopbackServer { _ in .response(HTTPResponse(status: 200)) }
        let transport = CurlTransport(environment: [:])
        var request = HTTPRequest.patient(server.url)
        _ = try await transport.send(request)

        // The transport by itself does not look at the text, and has a connection to this host open.
        request.reach = .publicHosts
        await #expect(throws: HTTPError.privateAddress) { try await transport.send(request) }
        #expect(server.connections.current == 1)
    }

    @Test func anUnwantedBodyIsNotDownloaded() async throws {
        let server = LoopbackServer { _ in .endless }
        var request = HTTPRequest.patient(server.url)
        request.wantsBody = { _ in false }
        #expect(try await CurlTransport(environment: [:]).send(request).body.isEmpty)
    }
}
