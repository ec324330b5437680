import NewsbellArticles
import NewsbellModel
import NewsbellWidgets

/// The colours of an article's code. A block is coloured in the background, once it has come on screen.
struct CodeColoring {
    private var pending: [Int: Load<ColoredCode?>] = [:]
    /// Nil for a block that no program can colour.
    private var finished: [Int: ColoredCode?] = [:]

    var loads: [any BackgroundLoad] { Array(pending.values) }

    /// Returns the blocks that have got their colours since the last call.
    mutating func update(showing blocks: [(index: Int, block: Document.Block)], services: ScreenServices) -> [Int] {
        let arrived = pending.compactMapValues { $0.takeNewest() }
        finished.merge(arrived) { $1 }
        pending = pending.filter { index, _ in finished[index] == nil && blocks.contains { $0.index == index } }
        for (index, block) in blocks where finished[index] == nil && pending[index] == nil {
            guard let language = block.language else { continue }
            pending[index] = Load(result: { await services.colorCode(block.text, language) })
        }
        return Array(arrived.keys)
    }

    func colored(_ block: Document.Block, at index: Int) -> Document.Block {
        var block = block
        block.runs = finished[index]??.applied(to: block.runs) ?? block.runs
        return block
    }
}
