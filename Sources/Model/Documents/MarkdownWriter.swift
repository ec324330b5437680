import NewsbellText

extension Document {
    /// Text that would read as Markdown syntax is escaped.
    package var markdown: String {
        var text = ""
        for (index, block) in blocks.enumerated() {
            text += block.markdown
            if index + 1 < blocks.count {
                text += isTight(after: index) && !block.margins.isEmpty ? "\n" : "\n\n"
            }
        }
        return text
    }
}

extension Document.Block {
    fileprivate var markdown: String {
        let firstMargin = margins.map(\.markdown).joined()
        let laterMargin = margins.map(\.continued.markdown).joined()
        let lines = markdownLines.enumerated().map { index, line in (index == 0 ? firstMargin : laterMargin) + line }
        return lines.joined(separator: "\n")
    }

    private var markdownLines: [String] {
        switch kind {
        case .paragraph:
            let lines = runs.markdown.split(separator: "\n").map { String($0).withSafeStart }
            // Two trailing spaces make a hard line break.
            return lines.dropLast().map { $0 + "  " } + lines.suffix(1)
        case .heading(let level):
            return [String(repeating: "#", count: level) + " " + runs.markdown.cleanedLine]
        case .code:
            let fence = text.backtickFence(atLeast: 3)
            let lines = text.split(separator: "\n", omittingEmptySubsequences: false).map(String.init)
            return [fence + (language ?? "")] + lines + [fence]
        case .table(let table):
            return table.markdownLines
        case .picture(let address):
            return ["![\(text.escapingMarkdown)](\(address.asMarkdownTarget))"]
        case .caption:
            return [("*" + runs.map { $0.address == nil ? Document.Run($0.text) : $0 }.markdown.cleanedLine + "*")]
        case .rule:
            return ["* * *"]
        case .formula:
            return ["$$" + runs.map { $0.tex ?? $0.text }.joined() + "$$"]
        }
    }
}

extension Document.Margin {
    fileprivate var markdown: String {
        if case .footnote(let number) = self { return "[^\(number)]: " }
        guard case .marker(let marker) = self, marker.first?.isNumber == false else { return text }
        // Markdown counts only in digits, so a letter becomes the start of a bullet's text.
        return marker.hasSuffix(".") ? "- " + text : "- "
    }
}

extension Document.Table {
    fileprivate var markdownLines: [String] {
        let texts = rows.map { row in row.map { $0.markdown.cleanedLine.replacing("|", with: "\\|") } }
        let divider = Array(repeating: "---", count: columnCount)
        // Markdown has no table without a header. Only the header is padded, or one wide row would widen them all.
        let names = hasHeader ? texts.first ?? [] : []
        let header = names + Array(repeating: "", count: divider.count - names.count)
        return ([header, divider] + texts.dropFirst(hasHeader ? 1 : 0)).map {
            "| " + $0.joined(separator: " | ") + " |"
        }
    }
}

extension [Document.Run] {
    fileprivate var markdown: String {
        let pieces = map { run in
            switch run.style {
            case .plain, .linkNumber: run.text.escapingMarkdown
            case .emphasis: "*\(run.text.escapingMarkdown)*"
            case .strong: "**\(run.text.escapingMarkdown)**"
            case .code, .inlinePicture, .token: run.text.asCodeSpan
            case .formula: "$\(run.tex ?? "")$"
            case .footnote(let number): "[^\(number)]"
            case .link(let address) where address == run.text: "<\(address.asMarkdownTarget)>"
            case .link(let address): "[\(run.text.escapingMarkdown)](\(address.asMarkdownTarget))"
            }
        }
        return pieces.joined()
    }
}

extension Document.Run {
    /// A formula's source. A reader that knows no formulas must not find a tag, a link or a picture in it.
    fileprivate var tex: String? {
        guard case .formula(let tex) = style else { return nil }
        return tex.replacing(/<(?=[A-Za-z\/!?])/, with: "< ").replacing("](", with: "] (")
    }
}

extension String {
    package var escapingMarkdown: String {
        let scalars = Array(unicodeScalars)
        var escaped = UnicodeScalarView()
        for (index, scalar) in scalars.enumerated() {
            let isAfterLetter = index > 0 && scalars[index - 1].properties.isAlphabetic
            let isBeforeLetter = index + 1 < scalars.count && scalars[index + 1].properties.isAlphabetic
            switch scalar {
            case "_" where isAfterLetter && isBeforeLetter: break
            case "\\", "`", "*", "_", "[", "]", "<": escaped.append("\\")
            case "&" where scalars[index...].prefix(10).prefix { $0 != " " }.contains(";"): escaped.append("\\")
            default: break
            }
            escaped.append(scalar)
        }
        return String(escaped)
    }

    /// Escapes a start that would make the line a heading, a quote, a list or a rule.
    fileprivate var withSafeStart: String {
        let indent = prefix { $0 == " " }
        let number = self[indent.endIndex...].prefix(while: \.isNumber)
        let rest = self[number.endIndex...]
        let isNumbered = !number.isEmpty && (rest.hasPrefix(". ") || rest.hasPrefix(") "))
        let isMarked = number.isEmpty && (rest.first.map("#>-+=".contains) == true || rest.hasPrefix("~~~"))
        return isNumbered || isMarked ? indent + number + "\\" + rest : self
    }

    fileprivate var asCodeSpan: String {
        let fence = backtickFence(atLeast: 1)
        let padding = fence.count > 1 ? " " : ""
        return fence + padding + self + padding + fence
    }

    fileprivate var asMarkdownTarget: String {
        let escapes: [Character: String] = [" ": "%20", "(": "%28", ")": "%29", "<": "%3C", ">": "%3E", "\\": "%5C"]
        return map { escapes[$0] ?? String($0) }.joined()
    }

    /// More backticks than the text has in a row.
    fileprivate func backtickFence(atLeast least: Int) -> String {
        let longest = utf8.split { $0 != UInt8(ascii: "`") }.map(\.count).max() ?? 0
        return String(repeating: "`", count: Swift.max(least, longest + 1))
    }
}
