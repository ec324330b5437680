import NewsbellModel
import NewsbellProviderKit
import NewsbellText
import NewsbellWidgets

extension KeyContext {
    fileprivate static let links: KeyContext = KeyContext("Picking a link")
}

/// A link or a footnote of a text.
enum Reference: Hashable, Sendable {
    case link(String)
    /// `start` is the beginning of the note's text.
    case footnote(Int, block: Int, start: String)
}

/// Lets the user pick one of a text's links or footnotes. Typing a link's number selects that link.
struct LinkPickerScreen: Screen {
    static let keys: Keymap.Section = Keymap.Section(
        .links,
        .movement + [
            Binding([.enter, "o"], .open, "Open; a discussion or a footnote opens here", hint: "open"),
            Binding([" "], .read, "Read that page here", hint: "read"),
            Binding(["O"], .openDiscussion, "Open in the browser"),
            Binding(["y"], .copyLink, "Copy", hint: "copy"), .back, .help,
        ])

    private let references: [Reference]
    private let origin: PageLink.Origin
    private var picker: Picker

    /// `references` must not be empty.
    init(_ references: [Reference], from origin: PageLink.Origin, startingAt index: Int = 0) {
        self.references = references
        self.origin = origin
        var linkCount = 0
        let options = references.map { reference -> (number: Int?, text: String) in
            switch reference {
            case .link(let address):
                linkCount += 1
                return (linkCount, address)
            case .footnote(let number, _, let start):
                return (nil, Document.Margin.footnote(number).text + start)
            }
        }
        picker = Picker(numbered: options, chosen: index)
    }

    func chrome(in context: ScreenContext) -> Chrome {
        var chrome = Chrome(title: "Links", keys: .links)
        if picker.isChoiceCut(width: context.size.columns), case .link(let choice) = references[picker.chosenIndex] {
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
        switch references[picker.chosenIndex] {
        case .link(let address): return act(action, on: address, in: context)
        case .footnote(let number, let block, _):
            return [.close] + (action == .open || action == .read ? [.goTo(.footnote(number, block: block))] : [])
        }
    }

    private func act(_ action: Action, on choice: String, in context: ScreenContext) -> [Intent] {
        let item = context.services.directory.catalog.post(atAddress: choice)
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
