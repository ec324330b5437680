import NewsbellPlatform
import NewsbellText

/// A message for the footer. Any key ends it.
package struct Notice: Equatable {
    package let text: String
    /// One that expires takes the status's place until then. One that waits for a key stands above the status.
    package let expiry: Instant?

    package init(_ text: String, until expiry: Instant? = nil) {
        self.text = text
        self.expiry = expiry
    }
}

/// The status on the left and key hints on the right. The status is never cut to make room; it wraps.
package struct Footer {
    private static let statusLineLimit: Int = 4

    private let width: Int
    private let hints: [KeyHint]

    /// With room for fewer than this beside the status, the hints get a line of their own.
    private let fewestHints: Int

    package init(width: Int, hints: [KeyHint], isShortOfRows: Bool = false) {
        fewestHints = min(hints.count, isShortOfRows ? 2 : 4)
        self.width = width
        self.hints = hints
    }

    package func lines(status: [Line], notice: Notice?) -> [Line] {
        guard let notice else { return lines(status: status) }
        guard notice.expiry == nil else { return lines(status: [Line(notice.text, .notice)]) }
        return lines(of: notice) + lines(status: status)
    }

    private func lines(of notice: Notice) -> [Line] {
        notice.text.split(separator: "\n").flatMap { paragraph in
            let text = " " + paragraph
            // A link is broken only at the edge, so that it can be selected in one piece.
            let hasLink = !text.addressRanges.isEmpty
            let ranges = hasLink ? text.filledLineRanges(width: width) : text.lineRanges(width: width)
            return ranges.map { Line(String(text[$0]), .notice) }
        }
    }

    private func lines(status: [Line]) -> [Line] {
        var lines = Array(status.flowed(to: width - 2).prefix(Self.statusLineLimit)).indented(by: .spaces(1))
        let last = lines.popLast() ?? Line()

        if let hintLine = hintLine(fitting: width - last.width - 2, keepingAtLeast: fewestHints) {
            return lines + [last.padded(to: width - hintLine.width) + hintLine]
        }
        lines.append(last)
        if let hintLine = hintLine(fitting: width - 1, keepingAtLeast: 1) {
            lines.append(hintLine.rightAligned(in: width))
        }
        return lines
    }

    private func hintLine(fitting room: Int, keepingAtLeast count: Int) -> Line? {
        var kept = hints
        while kept.count >= max(1, count) {
            let parts = kept.map { Line($0.keyName, .key) + Line(" " + $0.label, .detail) }
            for gap in [3, 2] {
                let line = parts.joined(by: .spaces(gap)) + .spaces(1)
                if line.width <= room { return line }
            }
            let lowest = kept.map(\.rank).min()
            // Help is the last hint, and the very last to go.
            let weakest = lowest == .essential ? 0 : kept.lastIndex { $0.rank == lowest }
            kept.remove(at: weakest ?? 0)
        }
        return nil
    }
}
