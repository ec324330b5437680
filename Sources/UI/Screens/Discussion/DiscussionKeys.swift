import NewsbellText
import NewsbellWidgets

extension Action {
    static let nextComment: Action = Action("next-comment")
    static let previousComment: Action = Action("previous-comment")
    static let parent: Action = Action("parent")
    static let nextThread: Action = Action("next-thread")
    static let previousThread: Action = Action("previous-thread")
    static let nextSibling: Action = Action("next-sibling")
    static let previousSibling: Action = Action("previous-sibling")
    static let fold: Action = Action("fold")
    static let overview: Action = Action("overview")
    static let fewerLevels: Action = Action("fewer-levels")
    static let moreLevels: Action = Action("more-levels")
    static let nextNew: Action = Action("next-new")

}

extension KeyContext {
    static let discussion: KeyContext = KeyContext("A discussion")

}

extension DiscussionScreen {
    static var keys: [Keymap.Section] {
        let stepping = [
            Binding([.down, "j"], .down, "Next comment, or next line of a long one"),
            Binding([.up, "k"], .up, "Previous comment, or previous line"),
            Binding(["J"], .nextComment, "Next comment"),
            Binding(["K"], .previousComment, "Previous comment"),
            Binding([.pageDown, " "], .pageDown, "Page down"),
        ]
        let jumping = [
            Binding(["p", .left], .parent, "Parent comment", hint: Binding.Hint("parent", .extra)),
            Binding(["]", .right], .nextThread, "Next top-level comment", hint: "next thread"),
            Binding(["["], .previousThread, "Previous top-level comment"),
            Binding(["}"], .nextSibling, "Next reply to the same comment"),
            Binding(["{"], .previousSibling, "Previous reply to the same comment"),
            Binding(["x"], .nextNew, "Next new comment"),
            Binding(["F"], .filter, "Filter the comments by a rule"),
        ]
        let folding = [
            Binding([.enter, .tab], .fold, "Fold or unfold", hint: Binding.Hint("fold", .main)),
            Binding(["z"], .overview, "Top-level comments only; again for all", hint: "overview"),
            Binding(["-"], .fewerLevels, "One level of replies fewer"),
            Binding(["+"], .moreLevels, "One level of replies more"),
        ]
        let comment = [
            Binding(["l"], .links, "Pick one of the comment's links", hint: Binding.Hint("links", .extra)),
            Binding(["V"], .select, "Select it, to copy"),
            Binding(["O"], .openDiscussion, "Open the comment in the browser"),
            Binding(["Y"], .copyDiscussionLink, "Copy the comment's link"), .author,
        ]
        let story = [
            Binding(["a"], .read, "Read the article", hint: Binding.Hint("article", .main)),
            Binding(["o"], .open, "Open the story's link"),
            Binding(["y"], .copyLink, "Copy the story's link"),
        ]

        var bindings = (stepping + [Binding].movement.without([.up, .down, .pageDown])).grouped(as: .moving)
        bindings +=
            folding.grouped(as: "Folding") + (jumping + .finding(otherwise: "next new comment")).grouped(as: "Jumping")
        bindings += comment.grouped(as: "The comment") + story.grouped(as: .story)
        bindings += [Binding].story.only([.save, .follow, .allDiscussions]) + .stepping + [.refresh, .back, .help]
        return [Keymap.Section(.discussion, bindings), AllDiscussionsScreen.keys, ItemScreen.keys]
    }
}
