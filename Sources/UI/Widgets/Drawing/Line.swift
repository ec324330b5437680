import NewsbellPlatform
import NewsbellText

/// A stretch of a line that all looks alike.
package struct Span: Equatable, Sendable {
    package enum Look: Equatable, Sendable {
        case role(Role)
        /// One role inside another, such as a link in a quote.
        case nested(Role, within: Role)
        /// For the cells of a picture, which no theme changes.
        case exact(Style)
    }

    package let text: String
    package let look: Look
    /// The whole address, if the text is a link or part of one.
    package let link: String?
}

/// One row of the screen. Text becomes drawable as it goes in, so its width is what the terminal will use.
package struct Line: Equatable, Sendable {
    package private(set) var spans: [Span] = []
    package private(set) var width: Int = 0
    /// When the line stops being true by itself, as an age does.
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

    /// Lines that look the same are equal, whenever they expire.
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

    /// At most `cells` wide, with no sign of the cut.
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
