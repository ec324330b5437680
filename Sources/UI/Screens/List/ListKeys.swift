import NewsbellModel
import NewsbellText
import NewsbellWidgets

extension Action {
    static let markSeen: Action = Action("mark-seen")
    static let nextAlert: Action = Action("next-alert")
    static let returnToStory: Action = Action("return")
    static let cycleSidePane: Action = Action("side-pane")
    package static let nextUnseen: Action = Action("next-unseen")
    package static let showHidden: Action = Action("show-hidden")
    package static let markAllRead: Action = Action("mark-all-read")
    static let filter: Action = Action("filter")
    static let clearFilter: Action = Action("clear-filter")
    static let pickTab: Action = Action("pick-tab")
    static let closeTab: Action = Action("close-tab")

    static let muteSite: Action = Action("mute-site")
    static let cycleBell: Action = Action("cycle-bell")
    /// One action for each of the first nine tabs.
    static let numberedTabs: [Action] = (1...9).map { Action("tab-\($0)") }
}

extension KeyContext {
    static let list: KeyContext = KeyContext("The list")
}

extension ListScreen {
    /// - Parameter routes: The keys that open other screens.
    /// - Returns: All keys of the list.
    static func keys(opening routes: [Binding]) -> Keymap.Section {
        let numbered = zip("123456789".unicodeScalars, Action.numberedTabs).map { digit, action in
            Binding([.character(digit)], action, "Feed by number")
        }
        let switching = [
            Binding(
                [.left, "h", .backTab], .previous, "Previous feed",
                hint: Binding.Hint("feeds", .always, sharedWith: .next)),
            Binding([.right, "l", .tab], .next, "Next feed"),
        ]
        let tabs = [
            Binding(["0"], .pickTab, "More feeds", hint: Binding.Hint("more", .essential)),
            .keepTab, Binding(["-"], .closeTab, "Close the tab"),
        ]
        let triage =
            .triage + [
                Binding(["F"], .filter, "Filter by a rule"),
                Binding([.escape], .clearFilter, "Clear the filter"),
            ]
        let keepingUp = [
            Binding(["A"], .addAlert, "Add an alert"),
            Binding(["M"], .muteSite, "Mute the story's site"),
            Binding(["m"], .markSeen, "Mark the feed seen"),
            Binding(["a"], .nextAlert, "Go to the next alert"),
            Binding(["b"], .cycleBell, "Bell: all, alerts, off"),
            .refresh,
        ]
        var bindings =
            (switching + numbered + tabs + [Binding(["/"], .search, "Search", hint: Binding.Hint("search", .extra))]
            + routes).grouped(as: "Feeds")
        bindings += [Binding([.enter, "o"], .open, "Open in the browser", hint: Binding.Hint("open", .always))].grouped(
            as: .story)
        bindings += [Binding].story.without([.open]) + triage.grouped(as: .triage) + keepingUp.grouped(as: "Keeping up")
        bindings += .movement + [Binding(["'"], .returnToStory, "Back to the story you left")].grouped(as: .moving)
        bindings += [
            Binding(
                ["v"], .cycleSidePane, "Side pane: comments, article, off", hint: Binding.Hint("side pane", .extra)),
            Binding(["q"], .quit, "Quit", hint: Binding.Hint("quit", .essential)), .help,
        ]
        return Keymap.Section(.list, bindings)
    }
}

extension [BasicKey] {
    /// The ten keys that a newcomer needs.
    static let list: [BasicKey] = [
        BasicKey([.previous, .next], "Switch feed"), BasicKey([.up, .down], "Move"),
        BasicKey([.open], "Open in the browser"),
        BasicKey([.read], "Read the article here"), BasicKey([.comments], "Read the comments"),
        BasicKey([.save], "Save for later"),
        BasicKey([.search], "Search"), BasicKey([.pickTab], "More feeds"),
        BasicKey([.subscriptions], "Your blogs and podcasts"),
        BasicKey([.quit], "Quit"),
    ]
}
