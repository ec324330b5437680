import NewsbellMarkup
import NewsbellModel
import NewsbellText

// The formats that are all content, so that there is nothing to extract.

extension Article {
    /// Its lines and their spacing stay as they are.
    init(plainText: String, url: String) throws(ArticleFailure) {
        let blocks = plainText.paragraphs.map { Document.Block(paragraph: $0.joined(separator: "\n")) }
        guard !blocks.isEmpty else { throw .noText }
        self.init(url: url, document: Document(blocks: blocks))
    }

    /// Its lines were as long as the paper allowed, so they are joined and wrapped anew.
    init(pdfText: String, url: String) throws(ArticleFailure) {
        let pages = pdfText.replacing("\u{0C}", with: "\n\n")
        let blocks = pages.paragraphs.map { Document.Block(paragraph: $0.joined(separator: " ").cleanedLine) }
        guard !blocks.isEmpty else { throw .notText("a PDF without text") }
        self.init(url: url, document: Document(blocks: blocks))
    }

    /// A heading at its very start is its title.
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
    /// The clean lines between each two blank ones.
    fileprivate var paragraphs: [[String]] {
        let lines = split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        return lines.map { String($0).cleanedBlock.withoutTrailingSpace }.split(separator: "").map(Array.init)
    }

    /// Site generators keep a file's facts at its top, between two lines of dashes.
    fileprivate var splittingFrontMatter: (facts: [Substring], text: String) {
        let lines = split(maxSplits: 100, omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        guard lines.first == "---", let end = lines.dropFirst().firstIndex(of: "---") else { return ([], self) }
        return (Array(lines[1..<end]), String(self[lines[end].endIndex...]))
    }

    fileprivate var withoutByteOrderMark: String {
        unicodeScalars.first == "\u{FEFF}" ? String(unicodeScalars.dropFirst()) : self
    }
}
