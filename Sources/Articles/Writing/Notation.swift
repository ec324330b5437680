import NewsbellMarkup
import NewsbellText

extension Element {
    private static let ordinalEndings: Set<String> = ["st", "nd", "rd", "th", "e", "er", "re", "TM"]
    /// A longer `sup` is only there to make its text small.
    private static let longestScript: Int = 24

    /// The text of a `sup` or `sub`, so written that it cannot run into the text before it. Nil if it reads well
    /// unchanged, as `[3]` and `th` do.
    var shiftedText: String? {
        guard textLength <= Self.longestScript else { return nil }
        let text = textWithScripts.cleanedLine
        guard text.contains(where: { $0.isLetter || $0.isNumber || "+-−".contains($0) }), !text.hasPrefix("["),
            name == "sub" || !Self.ordinalEndings.contains(text)
        else { return nil }
        return (name == "sup" ? Shift.up : Shift.down).applied(to: text)
    }

    private var textWithScripts: String {
        nodes.map { node in
            switch node {
            case .text(let text): text
            case .element(let child):
                (child.name == "sup" || child.name == "sub" ? child.shiftedText : nil) ?? child.textWithScripts
            }
        }.joined()
    }

    var isCheckbox: Bool { name == "input" && self["type"] == "checkbox" && self["disabled"] != nil }
}
