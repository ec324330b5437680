import Text

/// Gathers markup tokens into clean blocks. The end of the text closes whatever is still open.
struct BlockBuilder {
    private var blocks: [TextBlock] = []
    private var runs: [TextBlock.Run] = []
    private var code: String?
    private var link: (address: String, label: String)?
    private var isItalic: Bool = false
    private var owesSpace: Bool = false

    mutating func add(_ token: MarkupTokens.Token) {
        switch token {
        case .text(let text) where code != nil: code?.append(text)
        case .text(let text) where link != nil: link?.label.append(text)
        case .text(let text): append(text)
        case .open("pre", _):
            endBlock()
            code = ""
        case .close("pre"): endBlock()
        case .open("i", _), .open("em", _): isItalic = true
        case .close("i"), .close("em"): isItalic = false
        case .open("a", let address) where code == nil:
            endLink()
            link = address.map { ($0, "") }
        case .close("a"): endLink()
        case .open(let name, _), .close(let name):
            if MarkupTokens.blockTags.contains(name) { endBlock() }
            if name == "td" || name == "th" { owesSpace = true }
        }
    }

    mutating func finish() -> [TextBlock] {
        endBlock()
        return blocks
    }

    private mutating func append(_ text: String, style: TextBlock.Run.Style? = nil) {
        let words = text.cleanedLine
        if text.unicodeScalars.first?.separatesWords == true { owesSpace = true }
        guard !words.isEmpty else { return }
        if owesSpace, !runs.isEmpty { extend(with: " ", style: .plain) }
        extend(with: words, style: style ?? (isItalic ? .italic : .plain))
        owesSpace = text.unicodeScalars.last?.separatesWords == true
    }

    private mutating func extend(with text: String, style: TextBlock.Run.Style) {
        if style != .link, runs.last?.style == style {
            runs[runs.count - 1].text += text
        } else {
            runs.append(TextBlock.Run(text: text, style: style))
        }
    }

    private mutating func endLink() {
        guard let (address, label) = link else { return }
        link = nil
        // Hacker News labels a link with its address, cut short. Any other label is worth keeping.
        let shown = label.cleanedLine
        let repeatsAddress = address.contains(shown.hasSuffix("...") ? String(shown.dropLast(3)) : shown)
        let keepsLabel = !shown.isEmpty && !(repeatsAddress && shown.contains("."))
        if keepsLabel { append(shown + " (") }
        append(address, style: .link)
        if keepsLabel { append(")") }
    }

    private mutating func endBlock() {
        endLink()
        if let code { endCode(code) }
        defer { (runs, code, owesSpace) = ([], nil, false) }
        guard let first = runs.first else { return }
        let isQuote = first.text.hasPrefix(">") && (first.text.count > 1 || runs.count > 1)
        if isQuote { runs[0].text = String(first.text.dropFirst().drop { $0 == " " }) }
        blocks.append(TextBlock(kind: isQuote ? .quote : .paragraph, runs: runs.filter { !$0.text.isEmpty }))
    }

    private mutating func endCode(_ code: String) {
        let lines = code.cleanedBlock.drop { $0 == "\n" }
        guard let last = lines.lastIndex(where: { !$0.isWhitespace }) else { return }
        blocks.append(TextBlock(kind: .code, runs: [TextBlock.Run(text: String(lines[...last]), style: .plain)]))
    }
}
