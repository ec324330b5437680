import NewsbellMarkup
import NewsbellModel
import NewsbellText

// Formats that hold only content, and need no extraction.

extension Article {
    /// Line breaks and spacing are kept.
    init(plainText: String, url: String) throws(ArticleFailure) {
        let blocks = plainText.paragraphs.map { Document.Block(paragraph: $0.joined(separator: "\n")) }
        guard !blocks.isEmpty else { throw .noText }
        self.init(url: url, document: Document(blocks: blocks))
    }

    /// Nil if there is no code. The file's name is the title.
    init?(code: String, language: String, url: String) {
        let text = String(code.cleanedCode.drop { $0 == "\n" }).withoutTrailingSpace
        guard !text.isEmpty else { return nil }
        self.init(
            url: url,
            document: Document(blocks: [
                Document.Block(kind: .code, runs: Document.Run(text).withAddressesLinked, language: language)
            ]))
        title = WebAddress(url)?.path.split(separator: "/").last.map { String($0).percentDecoded.cleanedLine }
    }

    /// A PDF's line breaks only fit the paper, so each paragraph is joined into one line.
    init(pdfText: String, url: String) throws(ArticleFailure) {
        let pages = pdfText.replacing("\u{0C}", with: "\n\n")
        let blocks = pages.paragraphs.map { Document.Block(paragraph: $0.joined(separator: " ").cleanedLine) }
        guard !blocks.isEmpty else { throw .notText("a PDF without text") }
        self.init(url: url, document: Document(blocks: blocks))
    }

    /// The title comes from the front matter, or else from a leading heading.
    init(markdown: String, url: String) throws(ArticleFailure) {
        let (frontMatter, source) = markdown.withoutByteOrderMark.splittingFrontMatter
        let html: String
        do {
            html = try source.markdownAsHTML()
        } catch {
            throw .unreadable(error.reason)
        }
        self.init(url: url, document: try Document(html: html, base: url))
        guard let first = document.blocks.first else { throw .noText }
        let statedTitle = frontMatter.first { $0.hasPrefix("title:") }?.dropFirst("title:".count).cleanedLine
        title = statedTitle.map(SettingValue.unquoted)?.limited(to: Story.longestTitle).nonEmpty
        if title == nil, first.kind == .heading(level: 1), document.blocks.count > 1 {
            title = document.blocks.removeFirst().text.limited(to: Story.longestTitle)
        }
    }
}

extension Document.Block {
    fileprivate init(paragraph: String) {
        self.init(kind: .paragraph, runs: Document.Run(paragraph).withAddressesLinked)
    }
}

extension String {
    /// The cleaned lines, grouped at blank lines.
    fileprivate var paragraphs: [[String]] {
        let lines = split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        return lines.map { String($0).cleanedBlock.withoutTrailingSpace }.split(separator: "").map(Array.init)
    }

    /// Front matter is the metadata between two lines of dashes at the top of a file.
    fileprivate var splittingFrontMatter: (frontMatter: [Substring], text: String) {
        let lines = split(maxSplits: 100, omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        guard lines.first == "---", let end = lines.dropFirst().firstIndex(of: "---") else { return ([], self) }
        return (Array(lines[1..<end]), String(self[lines[end].endIndex...]))
    }

    fileprivate var withoutByteOrderMark: String {
        unicodeScalars.first == "\u{FEFF}" ? String(unicodeScalars.dropFirst()) : self
    }
}
