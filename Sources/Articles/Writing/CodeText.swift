import NewsbellMarkup
import NewsbellText

/// The text of a code block, with its spacing and without line numbers.
struct CodeText {
    private static let numberingWords: Set<String> = [
        "gutter", "lineno", "linenos", "linenumber", "ln", "lnt", "rownum",
    ]

    private var text: String = ""

    static func of(_ element: Element) -> String {
        var code = CodeText()
        code.add(element)
        let text = code.text.cleanedCode
        let start = text.prefix(while: \.isWhitespace).lastIndex(of: "\n").map(text.index(after:)) ?? text.startIndex
        return String(text[start...]).withoutTrailingSpace
    }

    /// The code in a table whose first column only numbers its lines. Nil for any other table.
    static func inNumberedTable(_ table: Element) -> String? {
        let rows = table.tableRows.map(\.tableCells)
        guard !rows.isEmpty, rows.allSatisfy({ $0.count == 2 && $0[0].holdsOnlyNumbers }) else { return nil }
        let cells = rows.map { $0[1] }
        let isCode = cells.allSatisfy { cell in
            let labels = table.labelWords + cell.labelWords
            return labels.contains { ["code", "highlight", "hljs"].contains($0) }
                || cell.firstDescendant { $0.name == "pre" } != nil
        }
        return isCode ? cells.map(of).joined(separator: "\n") : nil
    }

    private mutating func add(_ element: Element) {
        // A row of a number and a block is a numbered line, whatever its classes are.
        if element.name == "div", element.nodes.count == 2, case let parts = element.children, parts.count == 2,
            parts[0].holdsOnlyNumbers,
            parts[0].textLength > 0, !parts[0].isBlock, parts[1].isBlock
        {
            add(parts[1])
            return text += "\n"
        }
        for node in element.nodes {
            switch node {
            case .text(let piece): text += piece.utf8.contains(0xA0) ? piece.replacing("\u{A0}", with: " ") : piece
            case .element(let child): add(child: child)
            }
        }
    }

    private mutating func add(child: Element) {
        if child.name == "br" {
            text += "\n"
        } else if child.isNonText || child.name == "button" || Self.isNumbering(child) {
            return
        } else if child.isBlock, child.name != "td" {
            endLine()
            let lengthBefore = text.utf8.count
            add(child)
            // Some highlighters make a block of each line, and leave it empty for a blank one.
            let isBlankLine = text.utf8.count == lengthBefore && child.labelWords.contains("line")
            if isBlankLine { text += "\n" } else { endLine() }
        } else {
            add(child)
        }
    }

    private mutating func endLine() {
        if let last = text.utf8.last, last != UInt8(ascii: "\n") {
            text += "\n"
        }
    }

    private static func isNumbering(_ element: Element) -> Bool {
        let words = element.labelWords
        let namesLineNumbers =
            words.contains("line") && words.contains { ["number", "numbers", "num", "no"].contains($0) }
        let cannotBeSelected =
            element["style"]?.labelWords.joined().contains("userselectnone") == true && element.textLength > 0
        return (namesLineNumbers || cannotBeSelected || words.contains(where: numberingWords.contains))
            && element.holdsOnlyNumbers
    }
}

extension Element {
    /// Some `pre` hold a whole widget, with a bar above the code that names its language or its file.
    var codeWithoutLabel: Element {
        let holders = descendants { $0.name == "code" || $0.classNames.contains("cm-content") }
        guard holders.count == 1, let code = holders.first, textLength - code.textLength < 80,
            firstDescendant(where: {
                $0.mayLabelCode && $0.textLength > 0 && $0 !== code && $0.textLength <= textLength - code.textLength
            }) != nil
        else { return self }
        return code
    }

    /// Other text beside the code, such as a shell's prompt, is part of the listing.
    private var mayLabelCode: Bool {
        isBlock || labelWords.contains { ["file", "filename", "lang", "language", "title"].contains($0) }
    }

    fileprivate var holdsOnlyNumbers: Bool {
        textLength < 100_000 && text.allSatisfy { $0.isWhitespace || $0.isNumber }
    }
}
