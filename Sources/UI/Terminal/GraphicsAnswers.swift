import NewsbellWidgets

/// What a terminal has said about showing pixels.
package struct GraphicsAnswers: Equatable, Sendable {
    package private(set) var protocols: Set<GraphicsProtocol> = []
    /// In pixels.
    package var cell: Size?
    /// Every terminal answers the last question, so no answer is still to come after that.
    package private(set) var isComplete: Bool = false

    package init() {}

    /// Asks about kitty's protocol, the size of a cell, and the terminal's features. tmux and screen would take the
    /// first question for a title.
    static func questions(isInMultiplexer: Bool) -> String {
        (isInMultiplexer ? "" : "\u{1B}_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\u{1B}\\") + "\u{1B}[16t\u{1B}[c"
    }

    /// Takes a sequence from the terminal that is no key, without its first ESC.
    package mutating func take(_ reply: String) {
        let numbers = reply.dropLast().split { !$0.isNumber }.compactMap { UInt16($0) }.map(Int.init)
        if reply == "_Gi=31;OK" {
            protocols.insert(.kitty)
        } else if reply.hasPrefix("[6;"), reply.hasSuffix("t"), numbers.count == 3, !numbers.contains(0) {
            cell = Size(columns: numbers[2], rows: numbers[1])
        } else if reply.hasPrefix("[?"), reply.hasSuffix("c") {
            protocols.formUnion(numbers.dropFirst().contains(4) ? [.sixel] : [])
            isComplete = true
        }
    }
}
