/// Reads chafa's output into lines. Only colours are understood, and no other sequence gets through.
package struct PictureCells {
    package private(set) var lines: [Line] = []
    private var style: Style = .plain

    package init(_ output: String, size: Size) {
        for row in output.unicodeScalars.split(separator: "\n").prefix(size.rows) {
            let line = read(row).clipped(to: size.columns)
            if line.width > 0 { lines.append(line) }
        }
    }

    private mutating func read(_ row: Substring.UnicodeScalarView) -> Line {
        var (line, rest) = (Line(), row)
        while !rest.isEmpty {
            let text = rest.prefix { $0 != "\u{1B}" }
            line += Line(String(text), style)
            rest = rest[text.endIndex...].dropFirst()
            guard rest.popFirst() == "[" else { continue }
            let parameters = rest.prefix { $0.value < 0x40 }
            rest = rest[parameters.endIndex...]
            if rest.popFirst() == "m" { apply(parameters.split(separator: ";").map { UInt8(String($0)) ?? 0 }) }
        }
        return line
    }

    private mutating func apply(_ codes: [UInt8]) {
        var codes = codes.isEmpty ? [0] : codes[...]
        while let code = codes.popFirst() {
            switch code {
            case 0: style = .plain
            case 7: style.isReversed = true
            case 30...37: style.foreground = .indexed(code - 30)
            case 40...47: style.background = .indexed(code - 40)
            case 38, 48:
                guard codes.popFirst() == 5, let index = codes.popFirst() else { return }
                if code == 38 { style.foreground = .indexed(index) } else { style.background = .indexed(index) }
            default: break
            }
        }
    }
}
