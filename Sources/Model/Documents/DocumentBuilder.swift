import NewsbellText

/// Builds a clean document from markup tokens. The end of the text closes any open tags.
struct DocumentBuilder {
    private struct OpenLink {
        let address: String
        var label: String = ""
    }

    private static let styles: [String: Document.Run.Style] = [
        "i": .emphasis, "em": .emphasis, "b": .strong, "strong": .strong, "code": .code,
    ]

    private var blocks: [Document.Block] = []
    private var runs: [Document.Run] = []
    /// The text so far, while inside `<pre>`.
    private var code: String?
    private var link: OpenLink?
    /// The styles of the open tags, innermost last.
    private var styles: [Document.Run.Style] = []
    private var margins: [Document.Margin] = []
    /// For each open list, its next number. Nil for a list with bullets.
    private var listNumbers: [Int?] = []
    private var isHeading: Bool = false
    private var hasPendingSpace: Bool = false

    mutating func add(_ token: MarkupTokens.Token) {
        switch token {
        case .text(let text): add(text)
        case .open(let name, let value): open(name, value: value)
        case .close(let name): close(name)
        }
    }

    mutating func finish() -> Document {
        endBlock()
        return Document(blocks: blocks)
    }

    private mutating func add(_ text: String) {
        if code != nil {
            code?.append(text)
        } else if link != nil {
            link?.label.append(text)
        } else {
            appendWords(text)
        }
    }

    private mutating func open(_ tag: String, value: String?) {
        switch tag {
        case "pre":
            endBlock()
            code = ""
        case "del":
            add("~~")
        case "a" where code == nil:
            endLink()
            link = value.map { OpenLink(address: $0) }
        default:
            separate(at: tag)
            styles += Self.styles[tag].map { [$0] } ?? []
            openContainer(tag, firstNumber: value.flatMap { UInt16($0) }.map(Int.init) ?? 1)
        }
    }

    private mutating func openContainer(_ tag: String, firstNumber: Int) {
        switch tag {
        case "blockquote":
            margins.append(.quote)
        case "ul", "ol":
            listNumbers.append(tag == "ol" ? firstNumber : nil)
            margins.append(.indent(0))
        case "li" where !listNumbers.isEmpty && margins.last.map({ $0 != .quote }) == true:
            let number = listNumbers.removeLast()
            listNumbers.append(number.map { $0 + 1 })
            margins[margins.count - 1] = .marker(number.map { "\($0)." } ?? "•")
        default:
            isHeading = isHeading || (tag.count == 2 && tag.first == "h" && tag != "hr")
        }
    }

    private mutating func close(_ tag: String) {
        switch tag {
        case "pre": endBlock()
        case "del": add("~~")
        case "a": endLink()
        case "blockquote", "ul", "ol":
            endBlock()
            _ = margins.popLast()
            _ = tag == "blockquote" ? nil : listNumbers.popLast()
        default:
            separate(at: tag)
            if let index = styles.lastIndex(where: { $0 == Self.styles[tag] }) {
                styles.remove(at: index)
            }
        }
    }

    private mutating func separate(at tag: String) {
        if MarkupTokens.blockTags.contains(tag) {
            endBlock()
        } else if tag == "td" || tag == "th" {
            hasPendingSpace = true
        }
    }

    private mutating func appendWords(_ text: String, style: Document.Run.Style? = nil) {
        if text.unicodeScalars.first?.separatesWords == true {
            hasPendingSpace = true
        }
        let words = text.cleanedLine
        guard !words.isEmpty else { return }
        if hasPendingSpace, !runs.isEmpty {
            append(" ", style: .plain)
        }
        append(words, style: style ?? styles.last ?? .plain)
        hasPendingSpace = text.unicodeScalars.last?.separatesWords == true
    }

    private mutating func append(_ text: String, style: Document.Run.Style) {
        if runs.last?.style == style {
            runs[runs.count - 1].text += text
        } else {
            runs.append(Document.Run(text, style: style))
        }
    }

    /// A link is shown as its full address. A label that only repeats the start of the address is dropped.
    private mutating func endLink() {
        guard let link else { return }
        self.link = nil
        let label = link.label.cleanedLine
        let labelStart = label.hasSuffix("...") ? String(label.dropLast(3)) : label
        let repeatsAddress =
            label.contains(".")
            && (link.address.hasPrefix(labelStart)
                || ["//", "//www."].contains { link.address.contains($0 + labelStart) })
        if label.isEmpty || repeatsAddress {
            appendWords(link.address, style: .link(address: link.address))
        } else {
            appendWords(label + " (")
            appendWords(link.address, style: .link(address: link.address))
            appendWords(")")
        }
    }

    private mutating func endBlock() {
        endLink()
        if let code {
            addCodeBlock(code)
        }
        addProseBlock()
        runs = []
        code = nil
        isHeading = false
        hasPendingSpace = false
    }

    /// A paragraph that starts with `>` is a quote.
    private mutating func addProseBlock() {
        guard let first = runs.first else { return }
        let isQuote = first.style != .code && first.text.hasPrefix(">") && (first.text.count > 1 || runs.count > 1)
        if isQuote {
            runs[0].text = String(first.text.dropFirst().drop { $0 == " " })
        }
        let linked = runs.flatMap(\.withAddressesLinked)
        addBlock(isHeading ? .heading(level: 3) : .paragraph, runs: linked, quoted: isQuote)
    }

    private mutating func addCodeBlock(_ code: String) {
        let text = String(code.cleanedCode.drop { $0 == "\n" }).withoutTrailingSpace
        guard !text.isEmpty else { return }
        addBlock(.code, runs: Document.Run(text).withAddressesLinked, quoted: false)
    }

    private mutating func addBlock(_ kind: Document.Block.Kind, runs: [Document.Run], quoted: Bool) {
        let shown = margins.prefix(Document.Margin.mostLevels)
        blocks.append(Document.Block(kind: kind, runs: runs, margins: shown + (quoted ? [.quote] : [])))
        margins.replaceSubrange(shown.indices, with: shown.map(\.continued))
    }
}
