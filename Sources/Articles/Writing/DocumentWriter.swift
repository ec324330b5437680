import NewsbellMarkup
import NewsbellModel
import NewsbellText

/// Turns elements into a clean document. All content is kept, since extraction has already removed the clutter.
struct DocumentWriter {
    private static let inlinePictureWords: Set<String> = ["emoji", "smiley"]
    private static let bullets: [String] = ["•", "◦"]

    private let base: String
    private let isOneLine: Bool
    private var blocks: [Document.Block] = []
    private var paragraph: RunCollector = RunCollector()
    private var kind: Document.Block.Kind = .paragraph
    private var style: Document.Run.Style = .plain
    private var isInCode: Bool = false
    private var margins: [Document.Margin] = []
    /// Nil unless the innermost list is numbered.
    private var numbering: ListNumbering?
    /// Pictures and embeds found inside a paragraph, which are written after it.
    private var waitingMedia: [Document.Block] = []
    /// The elements whose content is being written, outermost first.
    private var ancestors: [Element] = []

    /// Links are resolved against `base`.
    static func document(of elements: [Element], base: String, isOneLine: Bool = false) -> Document {
        var writer = DocumentWriter(base: base, isOneLine: isOneLine)
        for element in elements {
            writer.write(element)
        }
        writer.endParagraph()
        return Document(blocks: writer.blocks)
    }

    private mutating func write(_ element: Element) {
        if Embed.tagNames.contains(element.name), let embed = Embed(element, base: base) {
            waitingMedia.append(embed.block)
        }
        guard !element.isNonText else { return }
        if let formula = FoundFormula(element) { return write(formula) }
        if let number = Footnotes.number(markedBy: element) { return paragraph.add(Document.Run(footnote: number)) }
        if let number = Footnotes.number(of: element) {
            // The items after a note keep their numbers.
            _ = numbering?.marker(for: element)
            return writeBlock(element, inside: .footnote(number))
        }
        if let level = element.headingLevel {
            writeBlock(element, as: .heading(level: level))
            return
        }
        switch element.name {
        case "a": writeInline(element, as: element.linkAddress(base: base).map { .link(address: $0) } ?? style)
        case "em", "i", "cite", "var": writeInline(element, as: .emphasis)
        case "strong", "b": writeInline(element, as: .strong)
        case "code", "kbd", "samp", "tt": writeInlineCode(element)
        case "input": paragraph.add(element["checked"] == nil ? "☐ " : "☑ ", style: .plain)
        case "sup", "sub": writeShifted(element)
        case "span" where element.shift != nil: writeShifted(element)
        case "del", "s", "strike": writeContent(of: element, between: "~~", and: "~~")
        case "rt": writeContent(of: element, between: "(", and: ")")
        case "br": breakLine()
        case "img": notePicture(element)
        case "picture" where element.children.allSatisfy { $0.name == "source" }: notePicture(element)
        case "hr": add(.rule)
        case "pre", "xmp": addCode(CodeText.of(element.codeWithoutLabel), from: element)
        case "blockquote": writeBlock(element, inside: .quote)
        case "ul", "ol": writeList(element)
        case "li": writeBlock(element, inside: .marker(numbering?.marker(for: element) ?? bullet))
        case "dt": writeTerm(element)
        case "dd": writeBlock(element, inside: .indent(2))
        case "table": writeTable(element)
        case _ where element.isCaption: writeBlock(element, as: .caption)
        case _ where element.isBlock: writeBlock(element, as: kind)
        default: writeContent(of: element)
        }
    }

    private mutating func write(_ formula: FoundFormula) {
        // A table's cell, a heading and a caption are one line.
        if let run = formula.blockRun, kind == .paragraph, !isOneLine {
            add(.formula, runs: [run])
        } else {
            paragraph.add(formula.run)
        }
    }

    private mutating func writeContent(of element: Element) {
        ancestors.append(element)
        defer { ancestors.removeLast() }
        write(element.nodes)
    }

    private mutating func write(_ nodes: [Element.Node]) {
        for node in nodes {
            switch node {
            case .text(let text): paragraph.add(text, style: style)
            case .element(let child): write(child)
            }
        }
    }

    private mutating func writeContent(of element: Element, between opening: String, and closing: String) {
        guard element.textLength > 0 else { return }
        paragraph.add(opening, style: .plain)
        writeContent(of: element)
        paragraph.add(closing, style: .plain)
    }

    private mutating func writeShifted(_ element: Element) {
        guard let text = element.shiftedText,
            element.firstDescendant(where: {
                $0.linkAddress(base: base) != nil || Footnotes.number(markedBy: $0) != nil
            }) == nil
        else { return writeContent(of: element) }
        paragraph.add(text, style: style)
    }

    /// Inside a link, other styles are ignored, so that the whole label stays a link.
    private mutating func writeInline(_ element: Element, as innerStyle: Document.Run.Style) {
        let outerStyle = style
        if Document.Run("", style: outerStyle).address == nil || element.name == "a" {
            style = innerStyle
        }
        writeContent(of: element)
        style = outerStyle
    }

    /// Some pages make a code block from a styled `code`, without a `pre`.
    private mutating func writeInlineCode(_ element: Element) {
        guard !isInCode else { return writeContent(of: element) }
        isInCode = true
        defer { isInCode = false }

        let code = CodeText.of(element)
        let keepsSpacing = element["style"]?.labelWords.contains("pre") == true
        if code.utf8.count(where: { $0 == UInt8(ascii: "\n") }) > (keepsSpacing ? 0 : 1) {
            addCode(code, from: element)
        } else {
            writeInline(element, as: .code)
        }
    }

    private mutating func writeBlock(_ element: Element, as innerKind: Document.Block.Kind) {
        endParagraph()
        let outerKind = kind
        kind = innerKind
        writeContent(of: element)
        endParagraph()
        kind = outerKind
    }

    private mutating func writeBlock(_ element: Element, inside margin: Document.Margin) {
        guard margins.count < Document.Margin.mostLevels else { return writeBlock(element, as: kind) }
        endParagraph()
        margins.append(margin)
        writeBlock(element, as: kind)
        margins.removeLast()
    }

    private mutating func writeTerm(_ term: Element) {
        endParagraph()
        writeInline(term, as: .strong)
        endParagraph()
    }

    private var bullet: String {
        Self.bullets[margins.count { $0 != .quote } % Self.bullets.count]
    }

    private mutating func writeList(_ list: Element) {
        let outerNumbering = numbering
        numbering = list.name == "ol" ? ListNumbering(list) : nil
        writeBlock(list, as: kind)
        numbering = outerNumbering
    }

    private mutating func writeTable(_ table: Element) {
        if let code = CodeText.inNumberedTable(table) {
            return addCode(code, from: table)
        }
        guard let data = TableReader(table, base: base)?.table else { return writeBlock(table, as: kind) }
        // Browsers show a caption, and whatever else stands outside the cells, above the table.
        endParagraph()
        write(table.nodesOutsideCells)
        if !data.rows.isEmpty {
            add(.table(data))
        }
    }

    /// Old pages separate paragraphs with two `br` in a row.
    private mutating func breakLine() {
        if paragraph.hasLineBreakPending {
            endParagraph()
        } else if kind == .paragraph {
            paragraph.addLineBreak()
        } else {
            paragraph.addSpace()
        }
    }

    private mutating func notePicture(_ image: Element) {
        if image.labelWords.contains(where: Self.inlinePictureWords.contains) {
            return paragraph.add(image["alt"] ?? "", style: .inlinePicture)
        }
        guard let picture = Picture(image, inside: ancestors, base: base) else { return }
        // A page often has a picture twice in a row, for screens of different sizes.
        let earlier = blocks.suffix(2) + waitingMedia.suffix(2)
        let previous = earlier.last { $0.kind != .caption }
        guard previous?.kind != picture.block.kind || !paragraph.isEmpty else { return }
        waitingMedia.append(picture.block)
        if let caption = picture.caption {
            waitingMedia.append(caption)
        }
    }

    private mutating func addCode(_ code: String, from element: Element) {
        guard !code.isEmpty else { return }
        let language = CodeLanguage.named(for: element, inside: ancestors)
        add(.code, runs: Document.Run(code).withAddressesLinked, language: language)
    }

    private mutating func add(_ kind: Document.Block.Kind, runs: [Document.Run] = [], language: String? = nil) {
        endParagraph()
        append(Document.Block(kind: kind, runs: runs, language: language))
    }

    private mutating func endParagraph() {
        let runs = paragraph.take()
        if runs.contains(where: { !$0.text.drawable.allSatisfy(\.isWhitespace) }) {
            append(Document.Block(kind: kind, runs: runs))
        }
        for block in waitingMedia {
            append(block)
        }
        waitingMedia = []
    }

    /// Only the first block of an item gets its marker.
    private mutating func append(_ block: Document.Block) {
        // A picture's title is often its caption too.
        if let last = blocks.last, block.repeats(caption: last) {
            blocks.removeLast()
        }
        blocks.append(Document.Block(kind: block.kind, runs: block.runs, margins: margins, language: block.language))
        margins = margins.map(\.continued)
    }
}

extension Document.Block {
    fileprivate func repeats(caption other: Document.Block) -> Bool {
        kind == .caption && other.kind == .caption && other.linkShare == 0 && text.hasPrefix(other.text)
    }
}

extension Element {
    var isCaption: Bool {
        if name == "figcaption" { return true }
        guard !attributes.isEmpty,
            labelWords.contains(where: { ["caption", "credit", "cutline", "thumbcaption"].contains($0) })
        else { return false }
        return textLength < 600
    }
}
