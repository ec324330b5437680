import NewsbellModel
import NewsbellPlatform

/// The stored form of an article. New fields must be optional, so that older records still decode.
struct ArticleRecord: JSONRecord {
    private let url: String
    private let title: String?
    private let author: String?
    private let time: Int?
    private let isCutByPaywall: Bool
    private let damage: String?
    private let fetchedAt: Timestamp
    private let archivedAt: Int?
    private let blocks: [BlockRecord]

    init(_ article: Article) {
        url = article.url
        title = article.title
        author = article.author
        time = article.time
        isCutByPaywall = article.isCutByPaywall
        damage = article.damage
        fetchedAt = article.fetchedAt
        archivedAt = article.archivedAt
        blocks = article.document.blocks.map(BlockRecord.init)
    }

    var article: Article {
        var article = Article(url: url, document: Document(blocks: blocks.map(\.block)))
        article.title = title
        article.author = author
        article.time = time
        article.isCutByPaywall = isCutByPaywall
        article.damage = damage
        article.fetchedAt = fetchedAt
        article.archivedAt = archivedAt
        return article
    }
}

private struct BlockRecord: Codable {
    private enum Kind: String, Codable {
        case paragraph, heading, code, table, picture, caption, rule, formula
    }

    private var kind: Kind = .paragraph
    private let runs: [RunRecord]
    /// Each margin as it is drawn: `> `, a marker and its space, or spaces alone.
    private let margins: [String]
    private let language: String?
    /// The number of the footnote that the block starts.
    private let footnote: Int?
    private var level: Int?
    private var address: String?
    private var rows: [[[RunRecord]]]?
    private var hasHeader: Bool?

    init(_ block: Document.Block) {
        runs = block.runs.map(RunRecord.init)
        margins = block.margins.map(\.text)
        language = block.language
        footnote = block.footnoteNumber
        switch block.kind {
        case .paragraph: kind = .paragraph
        case .code: kind = .code
        case .caption: kind = .caption
        case .rule: kind = .rule
        case .formula: kind = .formula
        case .heading(let headingLevel):
            kind = .heading
            level = headingLevel
        case .picture(let pictureAddress):
            kind = .picture
            address = pictureAddress
        case .table(let table):
            kind = .table
            rows = table.rows.map { row in row.map { $0.map(RunRecord.init) } }
            hasHeader = table.hasHeader
        }
    }

    var block: Document.Block {
        Document.Block(kind: blockKind, runs: runs.map(\.run), margins: margins.map(margin), language: language)
    }

    private var blockKind: Document.Block.Kind {
        switch kind {
        case .paragraph: return .paragraph
        case .code: return .code
        case .caption: return .caption
        case .rule: return .rule
        case .formula: return .formula
        case .heading: return .heading(level: min(max(1, level ?? 1), 6))
        case .picture: return .picture(address: address ?? "")
        case .table:
            let cells = (rows ?? []).map { row in row.map { $0.map(\.run) } }
            return .table(Document.Table(rows: cells, hasHeader: hasHeader ?? false))
        }
    }

    private func margin(drawnAs text: String) -> Document.Margin {
        if let footnote, text == Document.Margin.footnote(footnote).text { return .footnote(footnote) }
        if text.hasPrefix(">") { return .quote }
        return text.hasPrefix(" ") ? .indent(text.count) : .marker(String(text.dropLast()))
    }
}

private struct RunRecord: Codable {
    private enum Style: String, Codable {
        case emphasis, strong, code, inlinePicture
    }

    private let text: String
    private let style: Style?
    private let link: String?
    private let tex: String?
    private let footnote: Int?

    init(_ run: Document.Run) {
        tex = if case .formula(let tex) = run.style { tex } else { nil }
        footnote = run.footnoteNumber
        text = run.text
        link = run.address
        style =
            switch run.style {
            case .emphasis: .emphasis
            case .strong: .strong
            case .code, .token: .code
            case .inlinePicture: .inlinePicture
            case .plain, .link, .linkNumber, .formula, .footnote: nil
            }
    }

    var run: Document.Run {
        if let link { return Document.Run(text, style: .link(address: link)) }
        if let tex { return Document.Run(text, style: .formula(tex: tex)) }
        if let footnote { return Document.Run(footnote: footnote) }
        return switch style {
        case .emphasis: Document.Run(text, style: .emphasis)
        case .strong: Document.Run(text, style: .strong)
        case .code: Document.Run(text, style: .code)
        case .inlinePicture: Document.Run(text, style: .inlinePicture)
        case nil: Document.Run(text)
        }
    }
}
