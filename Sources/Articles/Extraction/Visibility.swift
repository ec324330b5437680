import NewsbellMarkup
import NewsbellText

extension Element {
    private static let hiddenClasses: Set<Substring> = [
        "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "skip-link", "hidden", "hide",
        "headerlink", "hash-link",
    ]
    /// Longer hidden text is kept, since it may be an article that a script reveals.
    private static let longestHiddenText: Int = 600

    /// Removes controls, and whatever a browser would not show as text.
    func removeInvisible() {
        removeInvisible(isInGallery: false)
    }

    private func removeInvisible(isInGallery: Bool) {
        // A sentence may name a button by showing it.
        let isSentence = name == "p" && textLength > (child("button")?.textLength ?? 0) + 5
        nodes = nodes.flatMap { node -> [Node] in
            guard let element = node.element else { return [node] }
            if element.name == "button", !isSentence {
                // A button that enlarges a picture is reduced to the picture.
                return element.descendants { $0.name == "img" }.map(Node.element)
            }
            let isHeadingsControl =
                name.count == 2 && name.first == "h" && element.isBracketedLink && element.textLength < textLength
            return isHeadingsControl || element.isInvisible(inGallery: isInGallery) ? [] : [node]
        }
        for child in children {
            let isGallery = isInGallery || (child.isBlock && Label.namesGallery(child))
            child.removeInvisible(isInGallery: isGallery)
        }
    }

    private func isInvisible(inGallery isInGallery: Bool) -> Bool {
        if Embed.tagNames.contains(name) {
            // The text inside is for browsers that cannot play the embed.
            nodes.removeAll { $0.element?.name != "source" }
            return false
        }
        if isNonText || name == "label" { return true }
        guard isShort else { return false }
        if name == "noscript" {
            return firstDescendant { $0.name == "img" || $0.name == "iframe" || $0["itemprop"] != nil } == nil
        }
        // A gallery hides all of its slides but one.
        guard isHidden, !((isInGallery || isSlide) && holdsImage) else {
            return false
        }
        let parts = descendants { $0.name == "p" || $0.name == "pre" }
        return parts.count < 2 && parts.first?.name != "pre"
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

    /// A wiki puts `[edit]` into each heading, with the brackets outside the link.
    private var isBracketedLink: Bool {
        name == "span" && textLength < 50 && child("a") != nil && text.first == "[" && text.last == "]"
    }

    private var holdsImage: Bool { name == "img" || firstDescendant { $0.name == "img" } != nil }

    var isSlide: Bool { labelWords.contains { $0 == "slide" || $0 == "slides" } }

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
