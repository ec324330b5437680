import NewsbellScreens
import NewsbellText
import NewsbellWidgets

extension KeyContext {
    static let subscriptions: KeyContext = KeyContext("Subscriptions")
    static let findingFeed: KeyContext = KeyContext("Finding a subscription", takesText: true)
}

extension Action {
    static let subscribe: Action = Action("subscribe")
    static let unsubscribe: Action = Action("unsubscribe")
    static let editFeed: Action = Action("edit-feed")
    static let foldGroup: Action = Action("fold-group")
    static let unfoldGroup: Action = Action("unfold-group")
    static let nextTroubled: Action = Action("next-troubled")
}

extension SubscriptionsScreen {
    static var keys: [Keymap.Section] {
        let reading = [
            Binding([.enter, " "], .open, "Open the feed or the group", hint: Binding.Hint("open", .main)),
            Binding(["n"], .nextUnseen, "Next feed with unread entries", hint: Binding.Hint("next unread", .main)),
            Binding(["R"], .markAllRead, "Mark the feed or the group read", hint: "mark read"),
            Binding(["U"], .undo, "Undo a marking or a removal"),
            Binding([.left, "h"], .foldGroup, "Fold the group"),
            Binding([.right, "l"], .unfoldGroup, "Unfold the group"),
            Binding(["/"], .search, "Find a feed"),
            Binding(["X"], .showHidden, "Show the feeds that hide-read hides"),
        ]
        let managing = [
            Binding(["e"], .editFeed, "Edit its title, groups and address", hint: "edit"),
            Binding(["a", "+"], .subscribe, "Subscribe to a feed or a site", hint: "add"),
            Binding(["d", "-"], .unsubscribe, "Unsubscribe", hint: Binding.Hint("remove", .extra)),
            Binding(["!"], .nextTroubled, "Next failing or silent feed"),
        ]
        let finding = [
            Binding([.up], .up, "Up"), Binding([.down], .down, "Down"),
            Binding([.enter], .accept, "Go to it", hint: "go to it"), .cancel,
        ]
        let tree = reading.grouped(as: "Reading") + managing.grouped(as: "Managing") + .movement
        return [
            Keymap.Section(.subscriptions, tree + [.refresh, .back, .help]), Keymap.Section(.findingFeed, finding),
            SubscribingScreen.keys, SubscriptionEditor.keys,
        ]
    }
}
