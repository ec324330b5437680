import Foundation
import NewsbellHTTP
import NewsbellPlatform

/// A small HTTP/1.1 server on 127.0.0.1.
final class LoopbackServer: Sendable {
    enum Reply {
        case response(HTTPResponse, headers: [String: String] = [:])
        /// Sends this text, and then closes the connection.
        case raw(String)
        case endless
        case silence
    }

    let port: Int
    let connections = Locked(0)
    private let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)

    init(_ answer: @escaping @Sendable (HTTPRequest) -> Reply) {
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        withUnsafeMutablePointer(to: &address) { [listener] in
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                _ = (bind(listener, $0, length), getsockname(listener, $0, &length))
            }
        }
        port = Int(address.sin_port.bigEndian)
        listen(listener, 128)
        DetachedThread.start { [listener, connections] in
            while case let client = accept(listener, nil, nil), client >= 0 {
                connections.withLock { $0 += 1 }
                DetachedThread.start {
                    while let request = Self.request(from: client), Self.send(answer(request), to: client) {}
                    close(client)
                }
            }
            close(listener)
        }
    }

    convenience init(_ site: FakeServices) {
        self.init { request in
            if request.headers["Accept"] == "text/event-stream" { return .response(HTTPResponse(status: 404)) }
            return (try? site.answer(request)).map { .response($0) } ?? .raw("")
        }
    }

    deinit { shutdown(listener, Int32(SHUT_RDWR)) }

    var url: String { "http://127.0.0.1:\(port)/" }

    private static func request(from client: Int32) -> HTTPRequest? {
        var head = [UInt8]()
        var byte = UInt8(0)
        while head.suffix(4) != [13, 10, 13, 10] {
            guard read(client, &byte, 1) == 1 else { return nil }
            head.append(byte)
        }
        let lines = String(decoding: head, as: UTF8.self).split(separator: "\r\n")
        let fields = lines.dropFirst().map { $0.components(separatedBy: ": ") }.map { ($0[0], $0.last ?? "") }
        let words = lines[0].split(separator: " ").map(String.init)
        var request = HTTPRequest(url: words[1], headers: Dictionary(fields) { $1 })
        request.method = HTTPRequest.Method(rawValue: words[0]) ?? .get
        if let length = request.headers["Content-Length"].flatMap({ Int($0) }) {
            var body = [UInt8](repeating: 0, count: length)
            guard length == 0 || recv(client, &body, length, Int32(MSG_WAITALL)) == length else { return nil }
            request.body = Data(body)
        }
        return request
    }

    /// Returns whether the connection stays open.
    private static func send(_ reply: Reply, to client: Int32) -> Bool {
        func write(_ bytes: some Sequence<UInt8>) -> Bool {
            let bytes = Array(bytes)
            return Glibc.send(client, bytes, bytes.count, Int32(MSG_NOSIGNAL)) == bytes.count
        }
        switch reply {
        case .response(let response, var headers):
            headers["Content-Length"] = String(response.body.count)
            headers.merge(response.headers.fields) { own, _ in own }
            return write(
                Data("HTTP/1.1 \(response.status) X\r\n\(headers.map { "\($0): \($1)\r\n" }.joined())\r\n".utf8)
                    + response.body)
        case .raw(let text): _ = write(text.utf8)
        case .endless:
            _ = write("HTTP/1.1 200 OK\r\n\r\n[".utf8)
            for _ in 0..<2000 where !write(String(repeating: "1,", count: 30_000).utf8) { break }
        case .silence: return true
        }
        return false
    }
}

extension HTTPRequest {
    /// A request that cannot time out while other tests are holding every thread.
    static func patient(_ url: String) -> HTTPRequest {
        var request = HTTPRequest(url: url)
        request.deadline = .seconds(600)
        return request
    }
}
