import NewsbellText
import NewsbellWidgets

extension Action {
    static let readOn: Action = Action("read-on")
    static let nextHeading: Action = Action("next-heading")
    static let previousHeading: Action = Action("previous-heading")
    static let pictures: Action = Action("pictures")
    static let contents: Action = Action("contents")
    static let archived: Action = Action("archived")
}

extension KeyContext {
    static let article: KeyContext = KeyContext("An article")
}

extension ArticleScreen {
    static var keys: Keymap.Section {
        let moving =
            [
                Binding(
                    [" "], .readOn, "Page down; at the end, back to the next unread",
                    hint: Binding.Hint("read on", .main))
            ] + .movement + [
                Binding(["]"], .nextHeading, "Next heading"),
                Binding(["["], .previousHeading, "Previous heading"),
                Binding(["t"], .contents, "Contents", hint: Binding.Hint("contents", .extra)),
            ]
        let inText = [
            Binding(["l"], .links, "Pick a link or a footnote", hint: "links"),
            Binding(["V"], .select, "Select text, to copy"),
            Binding(["A"], .archived, "Read the Wayback Machine's copy"),
            Binding(["i"], .pictures, "Show or hide the pictures"),
        ]
        var bindings =
            moving.grouped(as: .moving) + (.finding(otherwise: "next unread story") + inText).grouped(as: "In the text")
        bindings += [Binding].story.without([.read]) + .stepping
        bindings += [Binding(["r"], .refresh, "Fetch the page; again for the feed's own text"), .back, .help]
        return Keymap.Section(.article, bindings)
    }
}
