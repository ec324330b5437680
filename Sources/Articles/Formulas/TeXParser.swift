import NewsbellText

/// Reads the common part of TeX's mathematics. A command that it does not know makes the whole formula unreadable,
/// since nothing is known of what it does to the rest.
struct TeXParser {
    private static let longestSource: Int = 10_000
    private static let ignored: Set<String> = [
        "displaystyle", "textstyle", "scriptstyle", "limits", "nolimits", "nonumber", "notag", "rm", "it", "!", "strut",
        "mathstrut", "allowbreak", "small", "large", "Large", "big", "Big", "bigg", "Bigg", "bigl", "Bigl", "biggl",
        "Biggl",
        "bigr", "Bigr", "biggr", "Biggr", "middle",
    ]
    private static let spaces: [String: String] = [
        ",": " ", ":": " ", ";": " ", " ": " ", "\n": " ", "enspace": " ", "quad": "  ", "qquad": "  ",
    ]
    private static let alphabets: [String: MathAlphabet] = [
        "mathbf": .bold, "boldsymbol": .bold, "bm": .bold, "mathcal": .script, "mathscr": .script, "mathfrak": .fraktur,
        "mathbb": .doubleStruck,
    ]
    private static let negations: [Formula] = ["≠", "∉", "≢", "⊄", "⊈", "∤"].map(Formula.init)
    private static let brackets: [String: (opening: String, closing: String)] = [
        "matrix": ("", ""), "smallmatrix": ("", ""), "array": ("", ""), "pmatrix": ("(", ")"), "bmatrix": ("[", "]"),
        "Bmatrix": ("{", "}"), "vmatrix": ("|", "|"), "Vmatrix": ("‖", "‖"), "cases": ("{", ""), "dcases": ("{", ""),
    ]
    private static let alignments: Set<String> = [
        "equation", "displaymath", "align", "aligned", "split", "gather", "gathered", "multline", "eqnarray",
    ]

    private var rest: Substring
    private var alphabet: MathAlphabet?
    private var depth: Int = 0

    /// Nil unless all of the source is understood.
    static func formula(_ source: String) -> Formula? {
        guard source.utf8.count <= longestSource else { return nil }
        var parser = TeXParser(rest: source[...])
        let formula = try? parser.alignment()
        return parser.rest.isEmpty ? formula : nil
    }

    // MARK: Rows

    private mutating func alignment() throws(Unfaithful) -> Formula {
        let rows = try rows()
        return rows.count > 1 ? .table(Formula.Table(rows: rows, isAligned: true)) : Formula(row: rows.first ?? [])
    }

    private mutating func rows() throws(Unfaithful) -> [[Formula]] {
        var rows: [[Formula]] = [[try row()]]
        while true {
            if take("&") {
                rows[rows.count - 1].append(try row())
            } else if take("\\\\") {
                // The height of the gap may follow.
                if rest.prefixMatch(of: /\[[-.\d]+(pt|em|ex|mm|cm)\]/) != nil { _ = try rawText(from: "[", to: "]") }
                rows.append([try row()])
            } else {
                return rows.filter { $0 != [.empty] }
            }
        }
    }

    private mutating func row(until end: String = "}") throws(Unfaithful) -> Formula {
        var items: [Formula] = []
        while skipSpaces(), !["}", "&", "\\\\", end].contains(where: rest.hasPrefix), !isAt("end"), !isAt("right") {
            let base = "^_'".contains(where: { $0 == rest.first }) ? .empty : try atom(isArgument: false)
            items.append(try scripted(base))
        }
        return Formula(row: items)
    }

    private mutating func scripted(_ base: Formula) throws(Unfaithful) -> Formula {
        var lower: Formula?
        var upper: [Formula] = []
        while skipSpaces() {
            if take("\\limits") || take("\\nolimits") { continue }
            if take("'") {
                upper.append(Formula("′"))
            } else if take("^") {
                upper.append(try argument())
            } else if lower == nil, take("_") {
                lower = try argument()
            } else {
                break
            }
        }
        return lower == nil && upper.isEmpty
            ? base : .scripts(base, lower: lower, upper: upper.isEmpty ? nil : Formula(row: upper))
    }

    private mutating func argument() throws(Unfaithful) -> Formula {
        skipSpaces()
        return try atom(isArgument: true)
    }

    /// An argument without braces is one character, so `x^23` is x² times 3.
    private mutating func atom(isArgument: Bool) throws(Unfaithful) -> Formula {
        depth += 1
        defer { depth -= 1 }
        guard depth < Formula.deepestNesting, let first = rest.popFirst(), !"}&^_%#$".contains(first) else {
            throw Unfaithful()
        }
        switch first {
        case "{":
            let group = try alignment()
            guard take("}") else { throw Unfaithful() }
            return group
        case "\\":
            let letters = rest.prefix { $0.isASCII && $0.isLetter }
            return try command(take(count: max(1, letters.count)))
        case "~":
            return .symbol(" ", .space)
        default:
            let digits = first.isNumber && !isArgument ? rest.prefixMatch(of: /\d*(\.\d+)?/)?.0.count ?? 0 : 0
            return symbol(String(first) + take(count: digits))
        }
    }

    private func symbol(_ text: String) -> Formula {
        Formula(alphabet?.applied(to: text) ?? text)
    }

    // MARK: Commands

    private mutating func command(_ name: String) throws(Unfaithful) -> Formula {
        if let text = MathSymbols.byCommand[name] { return symbol(text) }
        if MathSymbols.functions.contains(name) { return .symbol(name, .function) }
        if Self.ignored.contains(name) { return .empty }
        if let space = Self.spaces[name] { return .symbol(space, .space) }
        if let mark = MathSymbols.accents.first(where: { $0.key == name })?.value {
            return .accent(try argument(), mark: mark)
        }
        if let inner = Self.alphabets[name] {
            // Unicode has no letters that are, for instance, both bold and double-struck.
            guard alphabet == nil else { throw Unfaithful() }
            alphabet = inner
            defer { alphabet = nil }
            return try argument()
        }
        switch name {
        case "{", "}", "%", "$", "#", "&", "_": return Formula(name)
        case "|": return Formula("‖")
        case "frac", "dfrac", "tfrac", "cfrac": return .fraction(try argument(), try argument())
        case "binom", "dbinom", "tbinom": return .binomial(try argument(), try argument())
        case "sqrt": return try root()
        case "left": return try bracketed()
        case "begin": return try environment()
        case "mathrm", "mathit", "mathsf", "mathtt", "mathop", "mathbin", "mathrel", "boxed":
            return Self.joiningLetters(try argument())
        case "not":
            guard let index = ["=", "∈", "≡", "⊂", "⊆", "∣"].map(Formula.init).firstIndex(of: try argument()) else {
                throw Unfaithful()
            }
            return Self.negations[index]
        case "bmod", "mod": return .symbol(" mod ", .text)
        case "pmod": return Formula(row: [.symbol(" (mod ", .text), try argument(), Formula(")")])
        default: return try commandWithText(name)
        }
    }

    private mutating func commandWithText(_ name: String) throws(Unfaithful) -> Formula {
        _ = take("*")
        let source = try rawText(from: "{", to: "}")
        switch name {
        case "label", "color", "phantom", "vphantom", "hphantom": return .empty
        case "hspace": return .symbol(" ", .space)
        case "textcolor": return try argument()
        case _ where source.contains(where: "\\${".contains): throw Unfaithful()
        case "text", "textrm", "textit", "textbf", "texttt", "textsf", "textnormal", "mbox", "hbox":
            return .symbol(String(source.map { $0.isWhitespace || $0 == "~" ? " " : $0 }), .text)
        case "operatorname": return .symbol(source.cleanedLine, .function)
        case "tag": return .symbol("  (\(source.cleanedLine))", .space)
        default: throw Unfaithful()
        }
    }

    /// Upright letters in a row are a word.
    private static func joiningLetters(_ formula: Formula) -> Formula {
        let letters = formula.items.compactMap { if case .symbol(let text, .operand) = $0 { text } else { nil } }
        return letters.count == formula.items.count && letters.count > 1 ? .symbol(letters.joined(), .text) : formula
    }

    private mutating func root() throws(Unfaithful) -> Formula {
        guard take("[") else { return .root(try argument(), index: nil) }
        let index = try row(until: "]")
        guard take("]") else { throw Unfaithful() }
        return .root(try argument(), index: index)
    }

    private mutating func bracketed() throws(Unfaithful) -> Formula {
        let opening = take(".") ? .empty : try argument()
        let content = try row()
        guard take("\\right") else { throw Unfaithful() }
        return Formula(row: [opening, content, take(".") ? .empty : try argument()])
    }

    private mutating func environment() throws(Unfaithful) -> Formula {
        let written = try rawText(from: "{", to: "}")
        let name = written.filter { $0 != "*" }
        // A rule between columns marks an augmented matrix.
        if name == "array", try rawText(from: "{", to: "}").contains("|") { throw Unfaithful() }
        let formula: Formula
        if let brackets = Self.brackets[name] {
            formula = .table(Formula.Table(rows: try rows(), opening: brackets.opening, closing: brackets.closing))
        } else {
            guard Self.alignments.contains(name) else { throw Unfaithful() }
            formula = try alignment()
        }
        guard take("\\end"), try rawText(from: "{", to: "}") == written else { throw Unfaithful() }
        return formula
    }

    // MARK: Characters

    /// Returns whether anything is left.
    @discardableResult
    private mutating func skipSpaces() -> Bool {
        rest = rest.drop(while: \.isWhitespace)
        return !rest.isEmpty
    }

    private func isAt(_ command: String) -> Bool {
        rest.hasPrefix("\\" + command) && rest.dropFirst(command.count + 1).first?.isLetter != true
    }

    private mutating func take(_ text: String) -> Bool {
        skipSpaces()
        guard rest.hasPrefix(text) else { return false }
        rest = rest.dropFirst(text.count)
        return true
    }

    private mutating func take(count: Int) -> String {
        defer { rest = rest.dropFirst(count) }
        return String(rest.prefix(count))
    }

    private mutating func rawText(from opening: String, to closing: Character) throws(Unfaithful) -> String {
        guard take(opening), let end = rest.firstIndex(of: closing) else { throw Unfaithful() }
        defer { rest = rest[end...].dropFirst() }
        return String(rest[..<end])
    }
}
