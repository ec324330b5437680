import NewsbellModel
import NewsbellText
import NewsbellWidgets

/// The blocks below an article's heading: the story's own text, followed by the text of its page.
struct ArticleText: Sendable {
    /// The addresses without duplicates. A link's number is its index here plus 1.
    let links: [String]
    let document: Document
    /// The links and the footnotes in reading order, each with the first block that has it.
    let references: [(reference: Reference, block: Int)]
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
        references = Self.references(in: plain)
    }

    private static func references(in document: Document) -> [(reference: Reference, block: Int)] {
        let notes = Dictionary(document.blocks.compactMap { block in block.footnoteNumber.map { ($0, block) } }) {
            first, _ in first
        }
        var seen: Set<Reference> = []
        let all = document.blocks.enumerated().flatMap { index, block in
            block.allRuns.compactMap { run -> (reference: Reference, block: Int)? in
                guard let number = run.footnoteNumber else { return run.address.map { (.link($0), index) } }
                return (
                    .footnote(number, block: index, start: notes[number]?.text.limited(to: 200).cleanedLine ?? ""),
                    index
                )
            }
        }
        return all.filter { seen.insert($0.reference).inserted }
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
