/// Parses a picture made of coloured characters. Escape sequences other than colours are discarded.
package struct PictureCells {
    private typealias Scalars = Substring.UnicodeScalarView

    private static let escape: Unicode.Scalar = "\u{1B}"

    package private(set) var lines: [Line] = []
    private var style: Style = Style()

    package init(_ output: String, size: Size) {
        for row in output.unicodeScalars.split(separator: "\n").prefix(size.rows) {
            let line = read(row).clipped(to: size.columns)
            if line.width > 0 {
                lines.append(line)
            }
        }
    }

    private mutating func read(_ row: Scalars) -> Line {
        var line = Line()
        var rest = row
        while !rest.isEmpty {
            let text = rest.prefix { $0 != Self.escape }
            line += Line(String(text), look: .exact(style))
            rest = rest[text.endIndex...].dropFirst()
            readSequence(from: &rest)
        }
        return line
    }

    /// Consumes the rest of an escape sequence, after its ESC.
    private mutating func readSequence(from rest: inout Scalars) {
        guard rest.popFirst() == "[" else { return }
        let parameters = rest.prefix { $0.value < 0x40 }
        rest = rest[parameters.endIndex...]
        let setsStyle = rest.popFirst() == "m"
        guard setsStyle else { return }
        let codes = parameters.split(separator: ";").map { UInt8(String($0)) ?? 0 }
        apply(codes.isEmpty ? [0] : codes[...])
    }

    private mutating func apply(_ codes: ArraySlice<UInt8>) {
        var codes = codes
        while let code = codes.popFirst() {
            switch code {
            case 0: style = Style()
            case 7: style.attributes.insert(.reverse)
            case 30...37: style.foreground = .indexed(code - 30)
            case 40...47: style.background = .indexed(code - 40)
            case 38: style.foreground = Self.takeIndexedColor(from: &codes) ?? style.foreground
            case 48: style.background = Self.takeIndexedColor(from: &codes) ?? style.background
            default: break
            }
        }
    }

    /// Reads `5;INDEX`. Any other colour format has an unknown length, so the remaining codes are discarded.
    private static func takeIndexedColor(from codes: inout ArraySlice<UInt8>) -> Style.Color? {
        guard codes.popFirst() == 5, let index = codes.popFirst() else {
            codes = []
            return nil
        }
        return .indexed(index)
    }
}
