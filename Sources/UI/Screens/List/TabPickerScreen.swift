import NewsbellModel
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

extension KeyContext {
    fileprivate static let tabs: KeyContext = KeyContext("Picking a tab")
}

/// Lists all tabs, including those beyond the digit keys and those that do not fit in the tab bar.
struct TabPickerScreen: Screen {
    static let keys: Keymap.Section = Keymap.Section(
        .tabs, .movement + [Binding([.enter], .accept, "Go to it", hint: "go"), .back, .help])

    private let tabs: [Feed]
    private var picker: Picker

    init(context: ScreenContext) {
        tabs = context.configuration.feeds.tabs
        let rows = tabs.map { tab in
            let count = context.snapshot[tab].unseenCount
            return tab.name + (count > 0 ? "  \(count.badge) new" : "")
        }
        picker = Picker(numbered: zip(1..., rows).map { ($0, $1) }, chosen: tabs.firstIndex(of: context.frontTab) ?? 0)
    }

    func chrome(in context: ScreenContext) -> Chrome {
        var chrome = Chrome(title: "Tabs", keys: .tabs)
        chrome.status = [Line("type a number, or move", .detail)]
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        picker.lines(size: context.size)
    }

    mutating func type(_ key: Key, in context: ScreenContext) {
        picker.type(key)
    }

    mutating func click(line: Int, in context: ScreenContext) -> Action? {
        picker.click(line: line, height: context.size.rows) ? .accept : nil
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        if picker.handle(action, height: context.size.rows) { return [] }
        return action == .accept ? [.showTab(tabs[picker.chosenIndex], replacing: nil), .close] : [.close]
    }
}
