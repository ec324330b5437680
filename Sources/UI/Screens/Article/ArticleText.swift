import NewsbellModel
import NewsbellText
import NewsbellWidgets

/// The blocks below an article's heading: the story's own text, followed by the text of its page.
struct ArticleText: Sendable {
    /// The addresses without duplicates. A link's number is its index here plus 1.
    let links: [String]
    let document: Document
    init(own: Document?, page: Document?, closing: [Document.Block] = []) {
        var blocks = own?.blocks ?? []
        if let page, !blocks.isEmpty, !page.blocks.isEmpty {
            blocks.append(Document.Block(kind: .rule))
        }

        blocks += (page?.blocks ?? []) + closing

        let plain = Document(blocks: blocks)
        links = plain.links
        let numbers = Dictionary(uniqueKeysWithValues: zip(links, 1...))
        document = Document(blocks: blocks.map { $0.numberingLinks(numbers) })
    }
}

extension Document.Block {
    fileprivate func numberingLinks(_ numbers: [String: Int]) -> Document.Block {
        func numbered(_ runs: [Document.Run]) -> [Document.Run] {
            runs.flatMap { run in
                guard let address = run.address, let number = numbers[address] else { return [run] }
                return [run, Document.Run("[\(number)]", style: .linkNumber)]
            }
        }
        var block = self
        if case .table(var table) = kind {
            table.rows = table.rows.map { $0.map(numbered) }
            block.kind = .table(table)
        } else if kind != .code {
            block.runs = numbered(runs)
        }
        return block
    }
}
