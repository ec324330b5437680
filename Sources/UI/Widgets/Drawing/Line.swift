import NewsbellPlatform
import NewsbellText

/// A run of text with a single style.
package struct Span: Equatable, Sendable {
    package enum Look: Equatable, Sendable {
        case role(Role)
        /// One role inside another, such as a link in a quote.
        case nested(Role, within: Role)
        /// A fixed style that themes do not affect, for the cells of a picture.
        case exact(Style)
        /// The blanks that one row of a picture is drawn over.
        case pixels(PixelImage, row: Int)
    }

    package let text: String
    package let look: Look
    /// The whole address, if the text is a link or part of one.
    package let link: String?
}

/// One row of the screen. Text is sanitized with `drawable` when added, so `width` matches what the terminal draws.
package struct Line: Equatable, Sendable {
    package private(set) var spans: [Span] = []
    package private(set) var width: Int = 0
    /// The time at which the text goes stale and must be redrawn, as with "5m ago".
    package private(set) var expiry: Instant?

    package init() {}

    package init(_ text: String, _ role: Role = .text, until expiry: Instant? = nil) {
        self.init(text, look: .role(role))
        self.expiry = expiry
    }

    package init(_ text: String, look: Span.Look, link: String? = nil) {
        let text = text.drawable
        guard !text.isEmpty else { return }
        spans = [Span(text: text, look: look, link: link)]
        width = text.cellWidth
    }

    package var text: String { spans.map(\.text).joined() }
    package var isEmpty: Bool { spans.isEmpty }

    /// Equality ignores `expiry`, which does not affect how a line looks.
    package static func == (left: Line, right: Line) -> Bool {
        left.spans == right.spans
    }

    package static func + (left: Line, right: Line) -> Line {
        var line = left
        line += right
        return line
    }

    package static func += (left: inout Line, right: Line) {
        left.spans += right.spans
        left.width += right.width
        if let expiry = right.expiry {
            left.expiry = min(left.expiry ?? expiry, expiry)
        }
    }

    package func link(atColumn column: Int) -> String? {
        var end = 0
        return spans.first { span in
            end += span.text.cellWidth
            return column < end
        }?.link
    }

    package static func spaces(_ count: Int) -> Line {
        Line(.spaces(count))
    }

    package func padded(to cells: Int) -> Line {
        self + .spaces(cells - width)
    }

    package func rightAligned(in cells: Int) -> Line {
        .spaces(cells - width) + self
    }

    /// At most `cells` wide, with an ellipsis where it was cut.
    package func truncated(to cells: Int) -> Line {
        guard width > cells else { return self }
        guard cells > 0 else { return Line() }
        let kept = clipped(to: cells - 1)
        return kept + Line("…", look: kept.spans.last?.look ?? .role(.text))
    }

    /// At most `cells` wide, with no ellipsis.
    package func clipped(to cells: Int) -> Line {
        guard width > cells else { return self }
        var line = Line()
        line.expiry = expiry
        for span in spans {
            let part = span.text.prefix(cells: cells - line.width)
            line += Line(String(part), look: span.look, link: span.link)
            if part.endIndex < span.text.endIndex { break }
        }
        return line
    }
}
