import NewsModel
import TerminalUI
import Text

extension KeyContext {
    fileprivate static let links: KeyContext = KeyContext("Picking a link")
}

/// A choice among the links of a text.
struct LinkPickerScreen: Screen {
    static let keys: Keymap.Section = Keymap.Section(
        .links,
        .movement + [
            Binding([.enter, "o"], .open, "Open", hint: "open"), Binding(["y"], .copyLink, "Copy", hint: "copy"), .back,
            .help,
        ])

    private var picker: Picker

    /// There must be at least one.
    init(links: [String]) {
        picker = Picker(options: links)
    }

    func chrome(in context: ScreenContext) -> Chrome {
        var chrome = Chrome(title: "Links", keys: .links)
        if picker.isChoiceCut(width: context.size.columns) {
            chrome.status = [Line(picker.choice, .detail)]
        }
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        picker.lines(size: context.size)
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        if picker.handle(action, height: context.size.rows) { return [] }
        return switch action {
        case .open: [.close, .effect(.open(picker.choice))]
        case .copyLink: [.close, .effect(.copy(picker.choice))]
        default: [.close]
        }
    }
}
