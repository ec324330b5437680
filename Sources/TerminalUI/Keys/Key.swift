package enum Key: Hashable, Sendable, ExpressibleByUnicodeScalarLiteral {
    case character(Unicode.Scalar)
    /// With the letter in lower case.
    case control(Unicode.Scalar)
    case paste(String)
    case up, down, left, right, pageUp, pageDown, home, end
    case enter, escape, tab, backTab, backspace, delete

    package init(unicodeScalarLiteral scalar: Unicode.Scalar) {
        self = .character(scalar)
    }

    package var name: String {
        switch self {
        case .character(let scalar): scalar == " " ? "Space" : String(scalar)
        case .control(let letter): "Ctrl-" + String(letter).uppercased()
        case .paste: "paste"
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
