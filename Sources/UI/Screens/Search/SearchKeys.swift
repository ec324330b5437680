import NewsbellText
import NewsbellWidgets

extension Action {
    static let cycleOrder: Action = Action("cycle-order")
    static let cycleScope: Action = Action("cycle-scope")
    static let cyclePeriod: Action = Action("cycle-period")
}

extension KeyContext {
    static let searchInput: KeyContext = KeyContext("Typing a search", takesText: true)
    static let searchResults: KeyContext = KeyContext("Search results")
    /// The two article contexts are for a metered search, whose results have no discussions.
    static let articleInput: KeyContext = KeyContext("Typing an article search", takesText: true)
    static let articleResults: KeyContext = KeyContext("Article search results")
}

extension SearchScreen {
    static var keys: [Keymap.Section] {
        let showResults = Binding([.enter, .down], .accept, "Go to the results", hint: "results")
        let edit = Binding(["/"], .search, "Change the words")
        let order = Binding([.tab], .cycleOrder, "By points or by date", hint: "order")
        let scope = Binding(
            [.control("o")], .cycleScope, "Stories, comments, or what is stored",
            hint: Binding.Hint("look elsewhere", .main))
        let periodWhileTyping = Binding([.control("t")], .cyclePeriod, "Time range", hint: Binding.Hint("time", .extra))
        let period = Binding(["t", .control("t")], .cyclePeriod, "Time range", hint: "time")
        return [
            Keymap.Section(.searchInput, [showResults, scope, order, periodWhileTyping, .cancel]),
            Keymap.Section(
                .searchResults,
                .movement + .story + .triage + [edit, scope, order, period, .keepTab, .refresh, .back, .help]),
            Keymap.Section(.articleInput, [showResults, .cancel]),
            Keymap.Section(.articleResults, .movement + .article + .triage + [edit, .keepTab, .refresh, .back, .help]),
        ]
    }
}
