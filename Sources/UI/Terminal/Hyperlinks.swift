import NewsbellText
import NewsbellWidgets

/// Turns the links on screen into OSC 8 hyperlinks, so that a wrapped link still opens its full address.
///
/// ncurses does not support hyperlinks. After ncurses has painted, each link is written again over its own cells, and
/// then the cursor and the text attributes are restored.
struct Hyperlinks {
    private static let saveCursor: String = "\u{1B}7"
    private static let restoreCursor: String = "\u{1B}8"
    /// Terminals ignore longer addresses, and GNU screen prints the part that exceeds its own limit.
    private static let longestAddress: Int = 700
    private static let attributeCodes: [(attribute: Style.Attributes, code: String)] = [
        (.bold, "1"), (.dim, "2"), (.italic, "3"), (.underline, "4"), (.reverse, "7"),
    ]

    let theme: Theme
    let palette: Palette

    /// Returns the output to send to the terminal, which is empty if the lines have no links.
    func overlay(for lines: [Line]) -> String {
        var output = ""
        for (row, line) in lines.enumerated() where line.spans.contains(where: { $0.link != nil }) {
            var column = 0
            for span in line.spans {
                if let address = span.link.flatMap(Self.encodedAddress) {
                    output += "\u{1B}[\(row + 1);\(column + 1)H" + pen(for: theme.style(of: span.look))
                    output += "\u{1B}]8;;\(address)\u{1B}\\" + span.text + "\u{1B}]8;;\u{1B}\\"
                }
                column += span.text.cellWidth
            }
        }
        return output.isEmpty ? "" : Self.saveCursor + output + Self.restoreCursor
    }

    /// Percent-encodes all but printable ASCII, as OSC 8 requires. Nil if the address is not http(s) or is too long.
    private static func encodedAddress(_ address: String) -> String? {
        guard WebAddress(address) != nil else { return nil }
        let encoded = address.percentEncoded { !("!"..."~").contains($0) }
        return encoded.utf8.count <= longestAddress ? encoded : nil
    }

    private func pen(for style: Style) -> String {
        var codes = ["0"] + Self.attributeCodes.filter { style.attributes.contains($0.attribute) }.map(\.code)
        if let number = palette.number(of: style.foreground) {
            codes.append(number < 8 ? "3\(number)" : "38;5;\(number)")
        }
        if let number = palette.number(of: style.background) {
            codes.append(number < 8 ? "4\(number)" : "48;5;\(number)")
        }
        return "\u{1B}[" + codes.joined(separator: ";") + "m"
    }
}
