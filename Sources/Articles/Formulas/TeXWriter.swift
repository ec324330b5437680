extension Formula {
    /// For a formula that came without its source.
    var tex: String {
        switch self {
        case .symbol(let text, let role):
            return Self.tex(ofSymbol: text, role: role)
        case .row(let items):
            // A command ends at the first character that is no letter.
            return items.map(\.tex).reduce(into: "") { tex, item in
                let endsInCommand = tex.last?.isLetter == true && tex.reversed().first { !$0.isLetter } == "\\"
                tex += endsInCommand && item.first?.isLetter == true ? " " + item : item
            }
        case .fraction(let numerator, let denominator):
            return Formula.command("frac", arguments: [numerator, denominator]).tex
        case .binomial(let count, let chosen):
            return Formula.command("binom", arguments: [count, chosen]).tex
        case .root(let radicand, let index):
            return "\\sqrt" + (index.map { "[\($0.tex)]" } ?? "") + radicand.group
        case .scripts(let base, let lower, let upper):
            let body = if case .symbol = base { base.tex } else { base.group }
            return body + (lower.map { "_" + $0.group } ?? "") + (upper.map { "^" + $0.group } ?? "")
        case .accent(let base, let mark):
            return "\\" + (MathSymbols.accents.first { $0.value == mark }?.key ?? "hat") + base.group
        case .table(let table):
            let name = table.isAligned ? "aligned" : "matrix"
            let rows = table.rows.map { $0.map(\.tex).joined(separator: " & ") }.joined(separator: " \\\\ ")
            let body = "\\begin{\(name)}\(rows)\\end{\(name)}"
            let sides = [table.opening, table.closing].map { $0.isEmpty ? "." : Formula($0).tex }
            return sides == [".", "."] ? body : "\\left\(sides[0])\(body)\\right\(sides[1])"
        case .command(let name, let arguments):
            return "\\" + name + arguments.map(\.group).joined()
        }
    }

    private var group: String { "{\(tex)}" }

    private static func tex(ofSymbol text: String, role: Role) -> String {
        let escaped = text.map {
            $0 == "\\" ? "\\backslash " : "{}%$#&_".contains($0) ? "\\\($0)" : $0 == "−" ? "-" : String($0)
        }.joined()
        switch role {
        case .space: return "\\;"
        case .text: return "\\text{\(escaped)}"
        case .function: return MathSymbols.functions.contains(text) ? "\\" + text : "\\operatorname{\(escaped)}"
        default: return text.first?.isASCII == false ? MathSymbols.commands[text].map { "\\" + $0 } ?? escaped : escaped
        }
    }
}
