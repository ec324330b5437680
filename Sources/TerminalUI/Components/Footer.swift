import Scheduling
import Text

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
    /// The last hints tell how to leave and where help is, so they are the last to be dropped.
    private static let essentialHintCount: Int = 2

    private let width: Int
    private let hints: [KeyHint]

    package init(width: Int, hints: [KeyHint]) {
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
        let essentialCount = min(Self.essentialHintCount, hints.count)
        if let hintLine = hintLine(fitting: width - last.width - 2, keepingAtLeast: essentialCount) {
            return lines + [last.padded(to: width - hintLine.width) + hintLine]
        }
        lines.append(last)
        if let hintLine = hintLine(fitting: width - 1, keepingAtLeast: 1) {
            lines.append(hintLine.rightAligned(in: width))
        }
        return lines
    }

    private func hintLine(fitting room: Int, keepingAtLeast count: Int) -> Line? {
        var kept = hints.map { Line($0.keyName, .key) + Line(" " + $0.label, .detail) }
        while kept.count >= max(1, count) {
            let line = kept.joined(by: .spaces(3)) + .spaces(1)
            if line.width <= room { return line }
            kept.remove(at: max(0, kept.count - Self.essentialHintCount - 1))
        }
        return nil
    }
}
