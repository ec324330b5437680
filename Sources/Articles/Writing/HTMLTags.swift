import NewsbellMarkup

extension Element {
    private static let blockNames: Set<String> = [
        "", "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "dialog", "div",
        "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "head",
        "header",
        "hgroup", "hr", "html", "li", "main", "menu", "nav", "ol", "p", "pre", "section", "summary", "table", "tbody",
        "td", "tfoot", "th", "thead", "tr", "ul", "xmp",
    ]
    private static let nonTextNames: Set<String> = [
        "title", "script", "style", "template", "svg", "canvas",
        "select", "textarea", "input", "map", "rp", "annotation-xml",
    ]

    var isBlock: Bool { Self.blockNames.contains(name) }

    /// True for scripts, media and controls. `head` does not count, because the article is inside it when a page
    /// neither closes it nor has a `body` tag.
    var isNonText: Bool { (Self.nonTextNames.contains(name) && !isCheckbox) || Embed.tagNames.contains(name) }

    var headingLevel: Int? {
        let bytes = name.utf8
        guard bytes.count == 2, bytes.first == UInt8(ascii: "h") else { return nil }
        return Int(name.dropFirst())
    }

    var classNames: [Substring] { (self["class"] ?? "").utf8.split { $0 <= 0x20 }.map(Substring.init) }

    /// The words of the class and the id, in lower case. `postBody share-bar` has four.
    var labelWords: [String] {
        var words: [String] = []
        for attribute in attributes where attribute.name == "class" || attribute.name == "id" {
            words += attribute.value.labelWords
        }
        return words
    }
}

extension String {
    var labelWords: [String] {
        var words: [String] = []
        var word: [UInt8] = []
        var followsSmallLetter = false
        for byte in utf8 {
            let isCapital = (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(byte)
            let isSmall = (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(byte)
            let endsWord = isCapital ? followsSmallLetter : !isSmall
            if endsWord, !word.isEmpty {
                words.append(String(decoding: word, as: UTF8.self))
                word.removeAll(keepingCapacity: true)
            }
            if isCapital || isSmall {
                word.append(byte | 0x20)
            }
            followsSmallLetter = isSmall
        }
        return word.isEmpty ? words : words + [String(decoding: word, as: UTF8.self)]
    }
}
