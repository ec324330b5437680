package struct MouseReport: Hashable, Sendable {
    package enum Kind: Sendable { case click, wheelUp, wheelDown }

    package let kind: Kind
    /// The column and the row are zero-based.
    package let column: Int
    package let row: Int

    package init(_ kind: Kind, column: Int, row: Int) {
        self.kind = kind
        self.column = column
        self.row = row
    }
}

package enum Key: Hashable, Sendable, ExpressibleByUnicodeScalarLiteral {
    case character(Unicode.Scalar)
    /// Ctrl with a letter, which is stored in lower case.
    case control(Unicode.Scalar)
    case alt(Unicode.Scalar)
    case function(Int)
    case paste(String)
    case mouse(MouseReport)
    case up, down, left, right, pageUp, pageDown, home, end
    case enter, escape, tab, backTab, backspace, delete

    package init(unicodeScalarLiteral scalar: Unicode.Scalar) {
        self = .character(scalar)
    }

    package var name: String {
        switch self {
        case .character(let scalar): scalar == " " ? "Space" : String(scalar)
        case .control(let letter): "Ctrl-" + String(letter).uppercased()
        case .alt(let scalar): "Alt-" + String(scalar)
        case .function(let number): "F\(number)"
        case .paste: "paste"
        case .mouse: "mouse"
        case .up: "↑"
        case .down: "↓"
        case .left: "←"
        case .right: "→"
        case .pageUp: "PgUp"
        case .pageDown: "PgDn"
        case .home: "Home"
        case .end: "End"
        case .enter: "Enter"
        case .escape: "Esc"
        case .tab: "Tab"
        case .backTab: "Shift-Tab"
        case .backspace: "Backspace"
        case .delete: "Delete"
        }
    }
}
