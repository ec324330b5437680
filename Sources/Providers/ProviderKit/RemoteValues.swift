import NewsbellHTTP
import NewsbellModel
import NewsbellText

// Remote values are sanitized here, once, as they arrive.

extension String {
    /// Titles are nominally HTML, but in practice hold raw `&` and `<`, so only entities are decoded.
    package var asTitle: String? { decodingEntities.cleanedLine.limited(to: Story.longestTitle).nonEmpty }

    package var asName: String? { cleanedLine.limited(to: 80).nonEmpty }

    package var asAddress: String? { utf8.count > 8192 ? nil : cleanedLine.nonEmpty }

    /// Removes NULs, which would truncate the text in SQLite.
    package var asMarkup: Markup? {
        guard !isEmpty else { return nil }
        return Markup(html: limited(to: 100_000).replacing("\0", with: ""))
    }
}

extension Int {
    package var asCount: Int { Swift.max(-999_999, Swift.min(self, 9_999_999)) }

    /// Nil outside the years 1970 to 9999.
    package var asTime: Int? { (0...253_402_300_799).contains(self) ? self : nil }
}

extension Failure {
    package init(_ error: HTTPError) {
        switch error {
        case .unreachable, .timedOut, .dropped, .refused, .cancelled: self = .unreachable(error.reason.cleanedLine)
        case .tooLarge, .webPage, .unexpectedJSON, .unusable: self = .invalidReply(error.reason)
        case .status(let status): self = .status(status)
        case .paused(let pause): self = .paused(status: pause.status, until: pause.end)
        case .heldBack(let cause): self.init(cause)
        }
    }
}
