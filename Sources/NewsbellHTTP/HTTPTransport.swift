import FoundationEssentials

/// Makes one attempt at a GET request. Retrying is the caller's business, since some attempts cost quota.
package protocol HTTPTransport: Sendable {
    func send(_ request: HTTPRequest) async throws(HTTPError) -> HTTPResponse

    /// The names of a server-sent event stream's events. It ends when the stream is refused or drops.
    func events(_ request: HTTPRequest) -> AsyncStream<String>
}

package struct HTTPRequest: Sendable {
    package var url: String
    package var headers: [String: String]
    /// For the whole exchange, redirects included. Event streams have none.
    package var deadline: Duration = .seconds(10)
    /// In bytes, after decompression.
    package var sizeLimit: Int = 1 << 20
    /// Off for a request that carries a secret.
    package var followsRedirects: Bool = true

    package init(url: String, headers: [String: String] = [:]) {
        self.url = url
        self.headers = headers
    }

    package init(base: String, path: String, query: [(String, String)] = [], headers: [String: String] = [:]) {
        let parameters = query.map { "\($0)=\(Self.percentEncoded($1))" }.joined(separator: "&")
        let url = base + (base.hasSuffix("/") ? "" : "/") + path + (query.isEmpty ? "" : "?" + parameters)
        self.init(url: url, headers: headers)
    }

    private static func percentEncoded(_ text: String) -> String {
        text.utf8.map { byte in
            let character = Character(Unicode.Scalar(byte))
            let isUnreserved = byte < 0x80 && (character.isLetter || character.isNumber || "-._~".contains(character))
            return isUnreserved
                ? String(character) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
        }.joined()
    }
}

package struct HTTPResponse: Sendable {
    package var status: Int
    package var body: Data
    package var etag: String?
    var redirect: String?

    package init(status: Int, body: Data = Data(), etag: String? = nil) {
        self.status = status
        self.body = body
        self.etag = etag
    }
}

package enum HTTPError: Error, Equatable, Sendable {
    /// No reply came, for a reason that may pass.
    case unreachable(String)
    /// The certificate, the scheme or a redirect was not acceptable; trying again would change nothing.
    case refused(String)
    case tooLarge(limit: Int)
    case cancelled
}

/// The version that `--version` and the User-Agent report.
package let newsbellVersion: String = "0.1.0"
