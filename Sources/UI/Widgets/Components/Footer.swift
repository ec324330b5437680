import NewsbellPlatform
import NewsbellText

/// A message for the footer. Any key dismisses it.
package struct Notice: Equatable {
    package let text: String
    /// A notice with an expiry replaces the status until then. A notice without one appears above the status.
    package let expiry: Instant?

    package init(_ text: String, until expiry: Instant? = nil) {
        self.text = text
        self.expiry = expiry
    }
}

/// The status on the left and key hints on the right. The status wraps instead of being truncated for the hints.
package struct Footer {
    private static let statusLineLimit: Int = 4

    private let width: Int
    private let hints: [KeyHint]

    /// If fewer hints than this fit beside the status, the hints move to their own line.
    private let fewestHints: Int

    package init(width: Int, hints: [KeyHint]) {
        fewestHints = min(hints.count, 4)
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
            // Text with a link wraps only at the window's edge, so that the link can be selected in one piece.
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
            // Essential hints are dropped from the left, so that help, the rightmost, is dropped last.
            let weakest =
                lowest == .essential ? kept.firstIndex { $0.rank == lowest } : kept.lastIndex { $0.rank == lowest }
            kept.remove(at: weakest ?? 0)
        }
        return nil
    }
}
