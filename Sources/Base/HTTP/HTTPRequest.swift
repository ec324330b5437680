import NewsbellText

package struct HTTPRequest: Sendable {
    /// Who goes first, and who is stopped last, when a host is busy or failing.
    package enum Priority: Comparable, Sendable {
        /// One of hundreds, such as a comment.
        case bulk
        case normal
        /// What keeps a pane live, such as a list.
        case essential
    }

    package typealias Receiver = @Sendable (UnsafeRawBufferPointer) -> Void

    package var url: String
    package var headers: [String: String]
    /// For the whole exchange, redirects included. A request with a receiver has none.
    package var deadline: Duration = .seconds(10)
    /// In bytes, after decompression.
    package var sizeLimit: Int = 1 << 20
    /// Off for a request that carries a secret.
    package var followsRedirects: Bool = true
    package var priority: Priority = .normal
    /// Whether a 200 without a JSON object, list or number shows that the host is in trouble.
    package var expectsJSON: Bool = false
    package var reach: Reach = .anywhere
    /// Asked with a reply's content type. If it says no, the reply comes without its body.
    package var wantsBody: (@Sendable (_ contentType: String) -> Bool)?
    /// Takes the bytes of a 200 as they come, in place of a body. They are valid only during the call.
    package var receiver: Receiver?

    package init(url: String, headers: [String: String] = [:]) {
        self.url = url
        self.headers = headers
    }

    package init(base: String, path: String, query: [(name: String, value: String)] = []) {
        var url = base.hasSuffix("/") ? base + path : base + "/" + path
        if !query.isEmpty {
            let parameters = query.map { "\($0.name)=\(Self.percentEncoded($0.value))" }
            url += "?" + parameters.joined(separator: "&")
        }
        self.init(url: url)
    }

    private static func percentEncoded(_ text: String) -> String {
        text.percentEncoded { character in
            let isUnreserved = character.isLetter || character.isNumber || "-._~".contains(character)
            return !isUnreserved
        }
    }
}

extension String {
    var isSecureAddress: Bool { prefix(8).lowercased() == "https://" }

    /// The host and port of an address, without any name or password.
    var hostAndPort: String {
        let bytes = Substring(self).utf8
        let afterScheme = firstRange(of: "://").map { bytes[$0.upperBound...] } ?? bytes
        let authority = afterScheme.prefix { !"/?#".utf8.contains($0) }
        let server = authority.split(separator: UInt8(ascii: "@")).last ?? authority
        return Substring(server).lowercased()
    }
}
