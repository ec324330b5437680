import NewsbellMarkup
import NewsbellText

/// Reads presentation MathML.
struct MathMLReader {
    private static let alphabets: [String: MathAlphabet] = [
        "bold": .bold, "bold-italic": .bold, "script": .script, "fraktur": .fraktur, "double-struck": .doubleStruck,
    ]
    private static let accents: [String: Character] = [
        "^": "\u{302}", "ˆ": "\u{302}", "~": "\u{303}", "˜": "\u{303}", "¯": "\u{305}", "ˉ": "\u{304}", "‾": "\u{305}",
        "―": "\u{305}", "˙": "\u{307}", "¨": "\u{308}", "ˇ": "\u{30C}", "˘": "\u{306}", "→": "\u{20D7}",
        "\u{20D7}": "\u{20D7}",
    ]
    private static let groups: Set<String> = ["math", "mrow", "mstyle", "mpadded", "mtd", "msqrt", "merror"]

    private let depth: Int
    private let variant: String?

    /// Nil if the element has anything whose meaning is unknown.
    static func formula(_ math: Element) -> Formula? {
        try? MathMLReader(depth: 0, variant: nil).read(math)
    }

    private func read(_ element: Element) throws(Unfaithful) -> Formula {
        guard depth < Formula.deepestNesting else { throw Unfaithful() }
        let name = String(element.name.split(separator: ":").last ?? "")
        let inner = MathMLReader(depth: depth + 1, variant: element["mathvariant"] ?? variant)
        switch name {
        case "mi", "mn", "mo", "mtext", "ms": return inner.token(element, name: name)
        case "mspace":
            return element["width"].map { !$0.hasPrefix("-") && !$0.hasPrefix("0") } == true
                ? .symbol(" ", .space) : .empty
        case "mphantom", "none", "annotation", "annotation-xml", "maligngroup", "malignmark": return .empty
        case "semantics", "maction": return try element.children.first.map(inner.read) ?? .empty
        case "mtable": return try inner.table(element)
        default: return try Self.structure(name, of: element.children.map(inner.read), in: element)
        }
    }

    private func token(_ element: Element, name: String) -> Formula {
        // The signs for multiplying and for applying a function are invisible.
        let text = String(element.text.unicodeScalars.filter { !(0x2061...0x2064).contains($0.value) })
        guard let words = text.cleanedLine.nonEmpty else {
            return text.contains("\u{A0}") ? .symbol(" ", .space) : .empty
        }
        if name == "mtext" || name == "ms" {
            let before = text.hasPrefix("\u{A0}") ? " " : ""
            let after = text.hasSuffix("\u{A0}") ? " " : ""
            return .symbol(before + words + after, .text)
        }
        if name != "mn", words.count > 1, words.allSatisfy(\.isLetter) { return .symbol(words, .function) }
        return Formula(variant.flatMap { Self.alphabets[$0] }?.applied(to: words) ?? words)
    }

    private func table(_ element: Element) throws(Unfaithful) -> Formula {
        guard element["columnlines"]?.contains("solid") != true, element["rowlines"]?.contains("solid") != true else {
            throw Unfaithful()
        }
        let rows = try element.children.map { row throws(Unfaithful) in
            // A labelled row starts with its label, which is shown last.
            let cells = try row.children.map(read)
            return row.name.hasSuffix("mlabeledtr") ? Array(cells.dropFirst()) + cells.prefix(1) : cells
        }
        return .table(Formula.Table(rows: rows, isAligned: element["columnalign"]?.hasPrefix("right") == true))
    }

    private static func structure(_ name: String, of parts: [Formula], in element: Element) throws(Unfaithful)
        -> Formula
    {
        switch (name, parts.count) {
        case (_, _) where groups.contains(name):
            // Text directly inside a group is not MathML, and would be lost.
            guard !parts.isEmpty || element.textLength == 0 else { throw Unfaithful() }
            return name == "msqrt" ? .root(Formula(row: parts), index: nil) : binomial(in: parts) ?? Formula(row: parts)
        case ("mfrac", 2):
            let hasNoLine = element["linethickness"].map { Double($0.prefix { !$0.isLetter }) == 0 } == true
            return hasNoLine ? .command("genfrac{}{}{0pt}{}", arguments: parts) : .fraction(parts[0], parts[1])
        case ("mroot", 2): return .root(parts[0], index: parts[1])
        case ("msub", 2): return .scripts(parts[0], lower: parts[1], upper: nil)
        case ("msup", 2): return .scripts(parts[0], lower: nil, upper: parts[1])
        case ("msubsup", 3): return .scripts(parts[0], lower: parts[1], upper: parts[2])
        case ("munder", 2): return stack(parts[0], lower: parts[1], upper: nil)
        case ("mover", 2): return stack(parts[0], lower: nil, upper: parts[1])
        case ("munderover", 3): return stack(parts[0], lower: parts[1], upper: parts[2])
        case ("mfenced", _):
            let separator = Formula(String((element["separators"] ?? ",").prefix(1)))
            let inside = parts.map { [$0] }.joined(separator: [separator])
            let row = [Formula(element["open"] ?? "(")] + inside + [Formula(element["close"] ?? ")")]
            return binomial(in: row) ?? Formula(row: row)
        case ("menclose", _):
            return .command(
                element["notation"]?.contains("strike") == true ? "cancel" : "boxed", arguments: [Formula(row: parts)])
        default: throw Unfaithful()
        }
    }

    private static func binomial(in parts: [Formula]) -> Formula? {
        guard parts.count == 3, parts[0] == Formula("("), parts[2] == Formula(")"),
            case .command(let name, let halves) = parts[1],
            name.hasPrefix("genfrac")
        else { return nil }
        return .binomial(halves[0], halves[1])
    }

    /// What stands above or below an operator are its limits.
    private static func stack(_ base: Formula, lower: Formula?, upper: Formula?) -> Formula {
        if base.role == .largeOperator || base.role == .function { return .scripts(base, lower: lower, upper: upper) }
        if lower == nil, case .symbol(let sign, _)? = upper, let mark = accents[sign] {
            return .accent(base, mark: mark)
        }
        let covered = upper.map { .command("overset", arguments: [$0, base]) } ?? base
        return lower.map { .command("underset", arguments: [$0, covered]) } ?? covered
    }
}
