import NewsbellModel
import NewsbellNewsAPI
import NewsbellScreens
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

extension KeyContext {
    fileprivate static let categories: KeyContext = KeyContext("Picking a category")
}

/// Switches a headlines tab to another category.
struct CategoryScreen: Screen {
    static let keys: Keymap.Section = Keymap.Section(
        .categories, .movement + [Binding([.enter], .accept, "Show it", hint: "show"), .back, .help])

    private var picker: Picker

    init(current: NewsCategory) {
        let categories = NewsCategory.allCases
        picker = Picker(options: categories.map(\.rawValue), chosen: categories.firstIndex(of: current) ?? 0)
    }

    func chrome(in context: ScreenContext) -> Chrome {
        Chrome(title: "Headlines", keys: .categories)
    }

    func body(in context: ScreenContext) -> [Line] {
        picker.lines(size: context.size)
    }

    mutating func click(line: Int, in context: ScreenContext) -> Action? {
        picker.click(line: line, height: context.size.rows) ? .accept : nil
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        if picker.handle(action, height: context.size.rows) { return [] }
        guard action == .accept else { return [.close] }
        // Reuse a headlines tab, preferably the current one, so that browsing the categories does not add seven tabs.
        let tabs = [context.frontTab] + context.configuration.feeds.tabs
        let reused = tabs.first { NewsCategory(headlines: $0) != nil }
        return [.close, .showTab(NewsCategory.allCases[picker.chosenIndex].headlines, replacing: reused)]
    }
}
