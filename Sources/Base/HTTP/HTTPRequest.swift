import FoundationEssentials
import NewsbellText

package struct HTTPRequest: Sendable {
    package enum Method: String, Sendable {
        case get = "GET"
        case post = "POST"
        case put = "PUT"
        case delete = "DELETE"

        /// Whether sending a request twice has the same effect as sending it once, so that a retry is safe.
        package var isIdempotent: Bool { self != .post }
    }

    /// When a host is busy or failing, higher priorities are sent first and held back last.
    package enum Priority: Comparable, Sendable {
        /// One of hundreds, such as a comment.
        case bulk
        case normal
        /// Needed to keep the reader up to date, such as a list of stories.
        case essential
    }

    package typealias Receiver = @Sendable (UnsafeRawBufferPointer) -> Void

    package var url: String
    package var headers: [String: String]
    package var method: Method = .get
    /// Ignored for a GET. Sent as a URL-encoded form unless `headers` has a `Content-Type`.
    package var body: Data?
    /// The request waits while this many others to its host are in flight. Nil leaves only the gate's own limit.
    package var hostLimit: Int?
    /// For the whole exchange, redirects included. A request with a receiver has none.
    package var deadline: Duration = .seconds(10)
    /// In bytes, after decompression.
    package var sizeLimit: Int = 1 << 20
    /// Turn this off for a request that carries a secret anywhere but in its address or `Authorization` header.
    package var followsRedirects: Bool = true
    /// If true, the request is not sent as plain http through a proxy outside the local network.
    package var isConfidential: Bool = false
    package var priority: Priority = .normal
    /// If true, a 200 whose body is not JSON counts as a failure of the host.
    package var expectsJSON: Bool = false
    package var reach: Reach = .anywhere
    /// An origin that the request may go to whatever its `reach`.
    package var allowedOrigin: String?
    /// Returning false skips the download of the body.
    package var wantsBody: (@Sendable (_ contentType: String) -> Bool)?
    /// Streams the body of a 200 instead of collecting it. The bytes are valid only during the call.
    package var receiver: Receiver?

    /// The cookies that earlier replies in this chain of redirects have set, in libcurl's own format.
    var cookies: [String] = []
    var decompresses: Bool = true

    package init(url: String, headers: [String: String] = [:]) {
        self.url = url
        self.headers = headers
    }

    package init(base: String, path: String, query: [(name: String, value: String)] = []) {
        var url = base.hasSuffix("/") ? base + path : base + "/" + path
        if !query.isEmpty {
            url += "?" + Self.form(query)
        }
        self.init(url: url)
    }

    /// URL-encodes the fields of a query or of a form.
    package static func form(_ fields: [(name: String, value: String)]) -> String {
        fields.map { "\($0.name)=\(percentEncoded($0.value))" }.joined(separator: "&")
    }

    private static func percentEncoded(_ text: String) -> String {
        text.percentEncoded { character in
            let isUnreserved = character.isLetter || character.isNumber || "-._~".contains(character)
            return !isUnreserved
        }
    }
}

extension String {
    /// The key for a host's gate and connections. Empty if libcurl cannot parse the address.
    var hostAndPort: String { URLParts(self)?.hostAndPort ?? "" }
}
