import NewsbellMarkup
import NewsbellText

extension Element {
    private static let hiddenClasses: Set<Substring> = [
        "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "screen-reader-only", "skip-link",
        "hidden", "hide", "headerlink", "hash-link", "anchor-link",
    ]
    /// Longer hidden text is kept, since it may be an article that a script reveals.
    private static let longestHiddenText: Int = 600

    /// Removes controls, and whatever a browser would not show as text.
    func removeInvisible() {
        // A sentence may name a button by showing it.
        let sentences = descendants { $0.name == "p" && $0.textLength > ($0.child("button")?.textLength ?? 0) + 5 }
        let namedButtons = Set(sentences.flatMap(\.children).filter { $0.name == "button" }.map(ObjectIdentifier.init))
        removeDescendants { element in
            if element.isNonText || element.name == "label" { return true }
            if element.name == "button", !namedButtons.contains(ObjectIdentifier(element)) {
                // A button that enlarges a picture is reduced to the picture.
                element.nodes = element.descendants { $0.name == "img" }.map(Node.element)
                return element.nodes.isEmpty
            }
            if element.name == "noscript" {
                return element.isShort && element.firstDescendant { $0.name == "img" } == nil
            }
            guard element.isHidden, element.isShort else { return false }
            let parts = element.descendants { $0.name == "p" || $0.name == "pre" }
            return parts.count < 2 && parts.first?.name != "pre"
        }
    }

    var isHidden: Bool {
        attributes.contains { attribute in
            switch attribute.name {
            case "hidden": true
            case "aria-hidden": attribute.value == "true" && name != "img"
            case "style": Self.hides(style: attribute.value)
            case "class": Self.hides(classes: attribute.value)
            default: false
            }
        }
    }

    private var isShort: Bool { textLength < Self.longestHiddenText }

    private static func hides(style: String) -> Bool {
        let words = style.labelWords
        return zip(words, words.dropFirst()).contains { $0 == ("display", "none") || $0 == ("visibility", "hidden") }
    }

    /// A class such as `md:block` shows the element again on a wide screen.
    private static func hides(classes: String) -> Bool {
        let names = classes.utf8.split(separator: UInt8(ascii: " ")).map(Substring.init)
        return names.contains(where: hiddenClasses.contains) && !classes.utf8.contains(UInt8(ascii: ":"))
    }
}
