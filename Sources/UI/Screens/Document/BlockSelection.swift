import NewsbellModel
import NewsbellText
import NewsbellWidgets

extension Action {
    static let select: Action = Action("select")

    static let selectUp: Action = Action("select-up")
}

extension KeyContext {
    static let selecting: KeyContext = KeyContext("Selecting text")
}

/// Some blocks of a document in a row, chosen to be copied.
struct BlockSelection {
    static let keys: Keymap.Section = Keymap.Section(
        .selecting,
        [
            Binding([.down, "j"], .down, "Select the next paragraph", hint: Binding.Hint("next", .main)),
            Binding([.up, "k"], .up, "Select the previous paragraph"),
            Binding(["J"], .selectDown, "Extend the selection down", hint: Binding.Hint("extend", .main)),
            Binding(["K"], .selectUp, "Extend the selection up"),
            Binding(["y", .enter], .copyLink, "Copy", hint: Binding.Hint("copy", .essential)),
            Binding(["q", .escape, "V"], .back, "Back", hint: Binding.Hint("back", .essential)), .help,
        ])

    private let document: Document
    private var anchor: Int
    /// The end that moves.
    private(set) var cursor: Int
    /// True while all of a comment is selected, before any key has moved the selection.
    private var isWhole: Bool = false

    /// Selects the first block with text from `start` on, or else the last one. Nil if there is no text.
    init?(_ document: Document, from start: Int) {
        let blocks = document.blocks.indices.filter { document.blocks[$0].hasText }
        guard let first = blocks.first(where: { $0 >= start }) ?? blocks.last else { return nil }
        self.document = document
        (anchor, cursor) = (first, first)
    }

    init?(allOf document: Document) {
        self.init(document, from: 0)
        anchor = document.blocks.count - 1
        isWhole = true
    }

    var range: ClosedRange<Int> { min(anchor, cursor)...max(anchor, cursor) }

    /// Unwrapped, and without bullets, quote signs and the numbers of links and footnotes.
    var text: String {
        let texts = range.filter { document.blocks[$0].hasText }.map { index in
            let block = document.blocks[index]
            let rows = if case .table(let table) = block.kind { table.rows } else { [[block.runs]] }
            let lines = rows.map {
                $0.map { $0.filter { $0.style != .linkNumber && $0.footnoteNumber == nil }.text }.joined(
                    separator: "\t")
            }
            return lines.joined(separator: "\n")
                + (index == range.upperBound ? "" : document.isTight(after: index) ? "\n" : "\n\n")
        }
        return texts.joined()
    }

    mutating func move(_ action: Action) {
        let isDown = action == .down || action == .selectDown
        let candidates = isDown ? Array(document.blocks.indices.dropFirst(cursor + 1)) : (0..<cursor).reversed()
        if isWhole {
            (cursor, anchor) = isDown ? (cursor, cursor) : (anchor, anchor)
        } else {
            cursor = candidates.first { document.blocks[$0].hasText } ?? cursor
        }
        anchor = action == .down || action == .up ? cursor : anchor
        isWhole = false
    }
}

extension Document.Block {
    fileprivate var hasText: Bool {
        switch kind {
        case .picture, .rule: false
        case .paragraph, .heading, .code, .table, .caption, .formula: true
        }
    }
}

extension BlockSelection? {
    /// Handles a key while text is selected. Copying and going back end the selection.
    mutating func handle(_ action: Action) -> [Intent] {
        guard action == .copyLink || action == .back else {
            self?.move(action)
            return []
        }
        return take().map { action == .back ? [] : [.effect(.copyText($0.text))] } ?? []
    }
}
