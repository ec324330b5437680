import Feeds
import Text

package struct Span: Equatable, Sendable {
    package let text: String
    package let style: Style
    /// When the text stops being true, as an age does.
    var expiresAt: Timestamp?
}

/// One row of the screen. Text becomes drawable as it goes in, so its width is what the terminal will use.
package struct Line: Equatable, Sendable {
    package private(set) var spans: [Span] = []
    package private(set) var width: Int = 0

    init() {}

    init(_ text: String, _ style: Style = .plain, expiresAt: Timestamp? = nil) {
        let text = text.drawable
        (spans, width) = (text.isEmpty ? [] : [Span(text: text, style: style, expiresAt: expiresAt)], text.cellWidth)
    }

    package var text: String { spans.map(\.text).joined() }

    static func + (left: Line, right: Line) -> Line {
        var line = left
        line += right
        return line
    }

    static func += (left: inout Line, right: Line) {
        left.spans += right.spans
        left.width += right.width
    }

    static func spaces(_ count: Int) -> Line { Line(.spaces(count)) }

    /// A horizontal rule, with a label near its left end.
    static func rule(width: Int, label: Line? = nil) -> Line {
        let start = label.map { Line("── ", .dim) + $0 + .spaces(1) } ?? Line()
        return start + Line(String(repeating: "─", count: max(0, width - start.width)), .dim)
    }

    static func wrapping(_ text: String, _ style: Style = .plain, to width: Int) -> [Line] {
        text.wrapped(to: width).map { Line($0, style) }
    }

    func padded(to cells: Int) -> Line { self + .spaces(cells - width) }
    func rightAligned(in cells: Int) -> Line { .spaces(cells - width) + self }

    func truncated(to cells: Int) -> Line {
        guard width > cells else { return self }
        let kept = clipped(to: cells - 1)
        return cells > 0 ? kept + Line("…", kept.spans.last?.style ?? .plain) : kept
    }

    func clipped(to cells: Int) -> Line {
        guard width > cells else { return self }
        var line = Line()
        for span in spans {
            let part = span.text.prefix(cells: cells - line.width)
            line += Line(String(part), span.style, expiresAt: span.expiresAt)
            if part.endIndex < span.text.endIndex { break }
        }
        return line
    }
}

extension [Line] {
    /// With a dot between each two.
    var dotted: Line {
        dropFirst().reduce(first ?? Line()) { $0 + Line(" · ", .dim) + $1 }
    }

    /// Dotted, over as many lines as that takes. Only a part wider than a whole line is broken.
    func flowed(to width: Int) -> [Line] {
        var lines: [Line] = []
        for part in self {
            if let last = lines.last, case let joined = [last, part].dotted, joined.width <= width {
                lines[lines.count - 1] = joined
            } else {
                lines +=
                    part.width > width ? Line.wrapping(part.text, part.spans.first?.style ?? .plain, to: width) : [part]
            }
        }
        return lines
    }

    func indented(by margin: Line) -> [Line] { map { margin + $0 } }
}
