import NewsbellMarkup
import NewsbellText

extension Element {
    private static let ordinalEndings: Set<String> = ["st", "nd", "rd", "th", "e", "er", "re", "TM"]
    /// A longer `sup` is only there to make its text small.
    private static let longestScript: Int = 24

    /// Set for a `sup` or a `sub`, and for a `span` that is styled as one, as word processors export them.
    var shift: Shift? {
        guard name == "span" else { return ["sup": .up, "sub": .down][name] }
        guard textLength <= Self.longestScript, !attributes.isEmpty else { return nil }
        let style = self["style"]?.labelWords.joined() ?? ""
        if style.contains("verticalalignsuper") || classNames.contains("superscript") { return .up }
        return style.contains("verticalalignsub") || classNames.contains("subscript") ? .down : nil
    }

    /// The text of a raised or lowered element, so written that it cannot run into the text before it. Nil if it reads well
    /// unchanged, as `[3]` and `th` do.
    var shiftedText: String? {
        guard let shift, textLength <= Self.longestScript else { return nil }
        let text = textWithScripts.cleanedLine
        guard text.contains(where: { $0.isLetter || $0.isNumber || "+-−".contains($0) }), !text.hasPrefix("["),
            shift == .down || !Self.ordinalEndings.contains(text)
        else { return nil }
        return shift.applied(to: text)
    }

    private var textWithScripts: String {
        nodes.map { node in
            switch node {
            case .text(let text): text
            case .element(let child):
                child.shiftedText ?? child.textWithScripts
            }
        }.joined()
    }

    var isCheckbox: Bool { name == "input" && self["type"] == "checkbox" && self["disabled"] != nil }
}
