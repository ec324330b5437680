import NewsbellMarkup

/// Finds the language that a page names for a block of code. The code itself is never used to guess.
enum CodeLanguage {
    private static let attributes: [String] = ["data-lang", "data-language", "data-code-language", "language"]
    private static let classPrefixes: [String] = ["language-", "lang-", "highlight-source-", "highlight-text-"]
    /// Pandoc, SyntaxHighlighter and highlight.js put the language in the class after one of these.
    private static let markerClasses: Set<Substring> = ["sourceCode", "brush:", "hljs"]
    private static let placeholders: Set<String> = [
        "none", "default", "auto", "fallback", "undefined", "nohighlight", "plain", "plaintext", "text", "txt",
    ]
    /// The text that a wrapper may hold besides the code, such as a file name.
    private static let longestCaption: Int = 80

    /// - Parameters:
    ///   - block: A `pre`, a `code`, or a table of numbered lines.
    ///   - ancestors: The elements around the block, outermost first.
    /// - Returns: The name as the page wrote it, not yet checked for safety.
    static func named(for block: Element, inside ancestors: [Element]) -> String? {
        // A class such as `lang-en` on a larger container is about the prose.
        let wrappers = ancestors.suffix(3).reversed().prefix { wrapper in
            ["div", "figure", "code"].contains(wrapper.name) && wrapper.textLength <= block.textLength + longestCaption
        }
        let inner = block.descendants { $0.name == "pre" || $0.name == "code" }.prefix(4)
        guard let written = (inner + [block] + wrappers).lazy.compactMap(name(on:)).first ?? label(of: block) else {
            return nil
        }
        // Options may follow the name, as in `rust,ignore` and `js{1-3}`.
        let name = written.prefix { !",;:{ ".contains($0) }.lowercased()
        return placeholders.contains(name) ? nil : name
    }

    /// The one word that a bar above the code has.
    private static func label(of block: Element) -> Substring? {
        guard block.name == "pre", block.codeWithoutLabel !== block else { return nil }
        let text = CodeText.of(block)
        guard let end = text.firstRange(of: CodeText.of(block.codeWithoutLabel))?.lowerBound else { return nil }
        let words = text[..<end].split(whereSeparator: \.isWhitespace)
        return words.count == 1 && !words[0].contains(".") ? words[0] : nil
    }

    private static func name(on element: Element) -> Substring? {
        if let value = attributes.lazy.compactMap({ element[$0] }).first(where: { !$0.isEmpty }) { return value[...] }
        let classes = element.classNames
        // Sphinx writes `highlight-python notranslate`. Elsewhere `highlight-` starts all sorts of classes.
        let prefixes = classPrefixes + (classes.contains("notranslate") ? ["highlight-"] : [])
        for prefix in prefixes {
            if let match = classes.first(where: { $0.hasPrefix(prefix) }) { return match.dropFirst(prefix.count) }
        }
        guard classes.count >= 2, markerClasses.contains(classes[0]), !classes[1].contains("-") else { return nil }
        return classes[1]
    }
}
