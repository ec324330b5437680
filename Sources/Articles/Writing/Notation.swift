import NewsbellMarkup
import NewsbellText

/// Superscripts, subscripts and formulas, written as plain text.
extension Element {
    private static let raised: [Character: Character] = Dictionary(
        uniqueKeysWithValues: zip("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"))
    private static let lowered: [Character: Character] = Dictionary(
        uniqueKeysWithValues: zip("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
    private static let ordinalEndings: Set<String> = ["st", "nd", "rd", "th", "e", "er", "TM"]
    private static let formulaSigns: [String: String] = ["mfrac": "/", "msup": "^", "msub": "_"]

    /// The text of a `sup` or `sub`. Nil if it reads well unchanged, as `[3]` does.
    var shiftedText: String? {
        guard textLength <= 12 else { return nil }
        let text = text.cleanedLine
        let shifted = text.compactMap { (name == "sup" ? Self.raised : Self.lowered)[$0] }
        if shifted.count == text.count { return String(shifted) }
        guard text.first?.isLetter == true || text.first?.isNumber == true, !Self.ordinalEndings.contains(text) else {
            return nil
        }
        let sign = name == "sup" ? "^" : "_"
        return text.count > 1 ? "\(sign)(\(text))" : sign + text
    }

    /// The text of a `math` element. The TeX source is preferred, since the bare symbols lose the structure.
    var formula: String {
        (firstDescendant { $0.name == "annotation" }?.text ?? self["alttext"] ?? symbols).cleanedLine
    }

    /// MathJax takes a formula from a script of this type.
    var isFormulaScript: Bool { name == "script" && self["type"]?.hasPrefix("math/tex") == true }

    var isCheckbox: Bool { name == "input" && self["type"] == "checkbox" && self["disabled"] != nil }

    private var symbols: String {
        let parts = children.map(\.symbols)
        if let sign = Self.formulaSigns[name] {
            return parts.map { $0.utf8.count > 2 ? "(\($0))" : $0 }.joined(separator: sign)
        }
        if name == "msqrt" { return "√(\(parts.joined()))" }
        return parts.isEmpty ? text.trimmed : parts.joined()
    }
}
