import NewsbellText
import NewsbellWidgets

/// Makes the links on screen into hyperlinks (OSC 8), so that one which is wrapped still opens whole.
///
/// ncurses cannot carry them. So after it has painted, each link is written once more over its own cells, and the
/// cursor and the pen are put back as ncurses left them.
struct Hyperlinks {
    private static let saveCursor: String = "\u{1B}7"
    private static let restoreCursor: String = "\u{1B}8"
    /// Terminals ignore longer addresses, and GNU screen prints what goes past its own limit.
    private static let longestAddress: Int = 700
    private static let attributeCodes: [(attribute: Style.Attributes, code: String)] = [
        (.bold, "1"), (.dim, "2"), (.italic, "3"), (.underline, "4"), (.reverse, "7"),
    ]

    let theme: Theme
    let palette: Palette

    /// What to send to the terminal. It is empty if there is no link.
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

    /// The sequence takes only printable ASCII. Nil for an address that newsbell would not open itself.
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
