import Feeds
import HackerNews
import NewsbellHTTP
import Text

// Remote values are made safe here, once, on their way in.

extension String {
    /// Titles are nominally HTML, but in practice hold raw `&` and `<`, so only entities are decoded.
    var asTitle: String? { decodingEntities.cleanedLine.limited(to: Story.longestTitle).nonEmpty }
    var asName: String? { cleanedLine.limited(to: 80).nonEmpty }
    var asAddress: String? { utf8.count > 8192 ? nil : cleanedLine.nonEmpty }
    var asMarkup: Markup? { nonEmpty.map { Markup(html: $0.limited(to: 100_000).replacing("\0", with: "")) } }
}

extension Int {
    var asCount: Int { Swift.max(-999_999, Swift.min(self, 9_999_999)) }
    /// Nil outside the years 1970 to 9999.
    var asTime: Int? { (0...253_402_300_799).contains(self) ? self : nil }
}

extension Failure {
    init(_ error: HTTPError) {
        switch HackerNewsError(error) {
        case .unreachable(let reason): self = .unreachable(reason.cleanedLine)
        case .httpStatus(let status): self = .status(status)
        case .invalidReply(let reason): self = .invalidReply(reason)
        case .cancelled: self = .unreachable("cancelled")
        }
    }
}
