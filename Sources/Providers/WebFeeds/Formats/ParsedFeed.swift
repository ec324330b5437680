import FoundationEssentials
import NewsbellHTTP
import NewsbellMarkup
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// The contents of a feed file, independent of its format.
package struct ParsedFeed: Sendable {
    /// The reason why a file cannot be read as a feed.
    package enum Failure: Error, Equatable {
        case webPage
        case unreadable(String)

        package var reason: String {
            switch self {
            case .webPage: "it is a web page and not a feed; perhaps a sign-in or a check for browsers"
            case .unreadable(let reason): reason
            }
        }
    }

    static let mostEntries: Int = 50_000

    package var title: String?
    package var entries: [ParsedEntry] = []
    /// The polling interval that the feed asks for.
    var suggestedInterval: Seconds = 0
    /// A description of damage to the file, which may have lost entries or characters.
    package var damage: String?

    /// - Parameters:
    ///   - bytes: The file.
    ///   - charset: The charset that the server declared.
    ///   - address: The file's address after redirects, without its secrets.
    /// - Returns: The feed's title and entries.
    package static func reading(_ bytes: [UInt8], charset: String? = nil, from address: String) throws(Failure)
        -> ParsedFeed
    {
        let isJSON = bytes.first { $0 > 0x20 && $0 < 0x80 } == UInt8(ascii: "{")
        var feed =
            isJSON ? try JSONFeed.read(bytes, from: address) : try XMLFeed.read(bytes, charset: charset, from: address)
        guard feed.entries.count <= mostEntries else { throw .unreadable("it has more than \(mostEntries) entries") }
        // A link that several entries share is the page of none of them.
        let countsByLink = Dictionary(feed.entries.compactMap(\.url).map { ($0, 1) }, uniquingKeysWith: +)
        for index in feed.entries.indices where countsByLink[feed.entries[index].url ?? "", default: 0] > 1 {
            feed.entries[index].isPost = true
        }
        return feed
    }
}

extension ParsedFeed {
    static func reading(_ response: HTTPResponse) throws(Failure) -> ParsedFeed {
        try reading(
            [UInt8](response.body), charset: response.headers["Content-Type"]?.charsetParameter,
            from: response.url.withoutSecrets)
    }
}
