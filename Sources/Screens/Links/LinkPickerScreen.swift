import NewsModel
import ServiceKit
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
            Binding([.enter, "o"], .open, "Open; a discussion opens here", hint: "open"),
            Binding(["O"], .openDiscussion, "Open in the browser"),
            Binding(["y"], .copyLink, "Copy", hint: "copy"), .back, .help,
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
        if action == .open, let item = context.services.directory.discussions?.item(atAddress: picker.choice) {
            return [.close, .open(ItemScreen(item: item, context: context))]
        }
        return switch action {
        case .open, .openDiscussion: [.close, .effect(.open(picker.choice))]
        case .copyLink: [.close, .effect(.copy(picker.choice))]
        default: [.close]
        }
    }
}
