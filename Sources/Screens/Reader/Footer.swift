import Feeds
import Text

/// A message for the footer. Any key ends it.
struct Notice {
    static let remarkLength: Timestamp = 3

    let text: String
    /// One that expires takes the status's place for that while; one that waits for a key stands above it.
    let expiresAt: Timestamp?
}

/// The status on the left and key hints on the right. The status is never cut to make room; it wraps.
struct Footer {
    private static let lineLimit: Int = 4

    let width: Int
    /// The last two, which tell how to leave and where help is, are the last to be dropped.
    let hints: [String]

    func lines(status: [Line], notice: Notice?) -> [Line] {
        guard let notice else { return lines(status: status) }
        guard notice.expiresAt == nil else { return lines(status: [Line(notice.text, .bold)]) }
        // A link is broken only at the edge, so that it can be selected in one piece.
        let text = " " + notice.text
        let ranges = text.contains("://") ? text.filledLineRanges(width: width) : text.lineRanges(width: width)
        return ranges.map { Line(String(text[$0]), .bold) } + lines(status: status)
    }

    private func lines(status: [Line]) -> [Line] {
        var lines = status.flowed(to: width - 2).prefix(Self.lineLimit).map { .spaces(1) + $0 }
        let last = lines.popLast() ?? Line()
        if let hints = hintLine(fitting: width - last.width - 2, atLeast: min(2, hints.count)) {
            return lines + [last.padded(to: width - hints.width) + hints]
        }
        return lines + [last] + (hintLine(fitting: width - 1, atLeast: 1).map { [$0.rightAligned(in: width)] } ?? [])
    }

    private func hintLine(fitting room: Int, atLeast count: Int) -> Line? {
        var kept = hints
        while kept.reduce(-2, { $0 + $1.cellWidth + 3 }) > room, !kept.isEmpty {
            kept.remove(at: max(0, kept.count - 3))
        }
        guard kept.count >= max(1, count) else { return nil }
        let parts = kept.map { hint in
            let key = hint.prefix { $0 != " " }
            return Line(String(key)) + Line(String(hint[key.endIndex...]), .dim)
        }
        return parts.dropFirst().reduce(parts[0]) { $0 + .spaces(3) + $1 } + .spaces(1)
    }
}
