import NewsbellText

extension Line {
    /// A horizontal rule, with a label near its left end.
    package static func rule(width: Int, label: Line? = nil) -> Line {
        var start = Line()
        if let label {
            start = (Line("── ", .frame) + label + .spaces(1)).clipped(to: width)
        }
        return start + Line(String(repeating: "─", count: max(0, width - start.width)), .frame)
    }

    package static func wrapping(_ text: String, _ role: Role = .text, to width: Int) -> [Line] {
        text.wrapped(to: width).map { Line($0, role) }
    }

    /// The one cell that marks the selected row.
    package static func cursorBar(isSelected: Bool) -> Line {
        isSelected ? Line("▌", .cursor) : .spaces(1)
    }
}

extension [Line] {
    private static let dot: Line = Line(" · ", .frame)

    package func joined(by separator: Line) -> Line {
        guard var line = first else { return Line() }
        for part in dropFirst() {
            line += separator
            line += part
        }
        return line
    }

    /// The lines joined into one, separated by dots.
    package var dotted: Line { joined(by: Self.dot) }

    /// The width of `dotted`.
    package var dottedWidth: Int {
        let partsWidth = reduce(0) { $0 + $1.width }
        return partsWidth + Swift.max(0, count - 1) * Self.dot.width
    }

    /// Joins the parts with dots, wrapping between parts. A part is broken only if it is wider than a whole line.
    package func flowed(to width: Int) -> [Line] {
        var lines: [Line] = []
        for part in self {
            if let last = lines.last, [last, part].dottedWidth <= width {
                lines[lines.count - 1] = [last, part].dotted
            } else if part.width > width, let look = part.spans.first?.look {
                lines += part.text.wrapped(to: width).map { Line($0, look: look) }
            } else {
                lines.append(part)
            }
        }
        return lines
    }

    package func indented(by margin: Line) -> [Line] {
        map { margin + $0 }
    }

    /// At most `rows` lines, with an ellipsis at the end if there were more.
    package func shortened(toRows rows: Int, width: Int) -> [Line] {
        guard count > rows, rows > 0 else { return self }
        return prefix(rows - 1) + [(self[rows - 1] + Line(" …")).truncated(to: width)]
    }

    /// Exactly `rows` lines, truncated or padded with blank lines.
    package func fitted(toRows rows: Int) -> [Line] {
        prefix(rows) + Array(repeating: Line(), count: Swift.max(0, rows - count))
    }
}

extension [[Line]] {
    /// The non-empty groups of lines, separated by blank lines.
    package var asParagraphs: [Line] {
        [Line](filter { !$0.isEmpty }.joined(separator: [Line()]))
    }
}
