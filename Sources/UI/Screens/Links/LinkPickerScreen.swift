import NewsbellModel
import NewsbellProviderKit
import NewsbellText
import NewsbellWidgets

extension KeyContext {
    fileprivate static let links: KeyContext = KeyContext("Picking a link")
}

/// Lets the user pick one of a text's links. Typing a link's number selects that link.
struct LinkPickerScreen: Screen {
    static let keys: Keymap.Section = Keymap.Section(
        .links,
        .movement + [
            Binding([.enter, "o"], .open, "Open; a discussion opens here", hint: "open"),
            Binding([" "], .read, "Read that page here", hint: "read"),
            Binding(["O"], .openDiscussion, "Open in the browser"),
            Binding(["y"], .copyLink, "Copy", hint: "copy"), .back, .help,
        ])

    private let links: [String]
    private let origin: PageLink.Origin
    private var picker: Picker

    /// `links` must not be empty.
    init(links: [String], from origin: PageLink.Origin, startingAt index: Int = 0) {
        self.links = links
        self.origin = origin
        picker = Picker(numbering: links, chosen: index)
    }

    private var choice: String { links[picker.chosenIndex] }

    func chrome(in context: ScreenContext) -> Chrome {
        var chrome = Chrome(title: "Links", keys: .links)
        if picker.isChoiceCut(width: context.size.columns) {
            chrome.status = [Line(choice, .detail)]
        }
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        picker.lines(size: context.size)
    }

    mutating func type(_ key: Key, in context: ScreenContext) {
        picker.type(key)
    }

    mutating func click(line: Int, in context: ScreenContext) -> Action? {
        picker.click(line: line, height: context.size.rows) ? .open : nil
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {

        if picker.handle(action, height: context.size.rows) { return [] }
        let item = context.services.directory.post(atAddress: choice)
        if action == .open || action == .read, let item {
            return [.close, .open(ItemScreen(item: item, context: context))]
        }
        return switch action {
        case .read: [.close, .open(ArticleScreen(link: PageLink(choice, from: origin), context: context))]
        case .open, .openDiscussion: [.close, .effect(.open(choice))]
        case .copyLink: [.close, .effect(.copy(choice))]
        default: [.close]
        }
    }
}
