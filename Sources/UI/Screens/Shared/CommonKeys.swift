import NewsbellModel
import NewsbellText
import NewsbellWidgets

/// Actions that several screens share.
extension Action {
    package static let open: Action = Action("open")
    package static let comments: Action = Action("comments")
    package static let openDiscussion: Action = Action("open-comments")
    package static let read: Action = Action("read")
    package static let undo: Action = Action("undo")
    static let allDiscussions: Action = Action("discussions")
    static let play: Action = Action("play")
    static let nextStory: Action = Action("next-story")
    static let previousStory: Action = Action("previous-story")
    /// What a list is told when its article has been read to the end. No key is bound to it.
    static let finishStory: Action = Action("finish-story")
    /// What a list is told when an article asks for the next unread story. No key is bound to it.
    package static let readNextUnread: Action = Action("read-next-unread")
    static let hide: Action = Action("hide")
    static let keepTab: Action = Action("keep-tab")
    static let author: Action = Action("author")
    static let links: Action = Action("links")
    package static let copyLink: Action = Action("copy")
    package static let copyDiscussionLink: Action = Action("copy-comments")
    package static let toggleRead: Action = Action("toggle-read")
    package static let search: Action = Action("search")

    static let needingStory: [Action] = [.read, .comments, .save]
    static let needingDiscussion: [Action] = [.openDiscussion, .copyDiscussionLink, .follow, .author]
}

/// Help headings that several screens share.
extension String {
    static let moving: String = "Moving"
    static let story: String = "The story"
    static let triage: String = "Going through"
}

extension Binding {
    package static let refresh: Binding = Binding(["r"], .refresh, "Refresh now")
    package static let back: Binding = Binding(["q", .escape], .back, "Back", hint: Hint("back", .essential))
    /// The binding for going back from a screen with a text field, where `q` is text.
    package static let cancel: Binding = Binding([.escape], .back, "Back", hint: Hint("back", .essential))
    package static let keepTab: Binding = Binding(["+"], .keepTab, "Keep this as a tab")
    static let author: Binding = Binding(["@"], .author, "The author's card")
    package static let help: Binding = Binding(["?"], .help, "Keys of this screen", hint: Hint("help", .essential))
}

extension [Binding] {
    package static let movement: [Binding] = [
        Binding([.up, "k"], .up, "Up"),
        Binding([.down, "j"], .down, "Down"),
        Binding([.pageUp], .pageUp, "Page up"),
        Binding([.pageDown], .pageDown, "Page down"),
        Binding([.control("u")], .halfPageUp, "Half a page up"),
        Binding([.control("d")], .halfPageDown, "Half a page down"),
        Binding(["g", .home], .first, "First"),
        Binding(["G", .end], .last, "Last"),
    ].grouped(as: .moving)

    package static let story: [Binding] = [
        Binding([.enter, "o"], .open, "Open in the browser", hint: "open"),
        Binding([" "], .read, "Read the article here", hint: Binding.Hint("read", .main)),
        Binding(["c"], .comments, "Read the comments", hint: Binding.Hint("comments", .main)),
        Binding(["D"], .allDiscussions, "Every discussion of its link"),
        Binding(["O"], .openDiscussion, "Comments in browser"),

        Binding(["y"], .copyLink, "Copy the link"),
        Binding(["Y"], .copyDiscussionLink, "Copy comments link"),
        Binding(["s"], .save, "Save or unsave", hint: Binding.Hint("save", .extra)),
        Binding(["p"], .play, "Play its audio or video", hint: Binding.Hint("play", .main)),
        Binding(["u"], .toggleRead, "Mark read or unread"),
        Binding(["f"], .follow, "Follow the comments for a week"), .author,
    ].grouped(as: .story)

    static let stepping: [Binding] = [
        Binding([">"], .nextStory, "Next story of the list", hint: Binding.Hint("next", .extra)),
        Binding(["<"], .previousStory, "Previous story of the list"),
    ].grouped(as: .story)

    /// Bindings for a list of stories.
    package static let triage: [Binding] = [
        Binding(["n"], .nextUnseen, "Next unseen, in any tab; else next unread"),
        Binding(["x"], .hide, "Hide it, in every feed"),
        Binding(["X"], .showHidden, "Show what is hidden, and why"),
        Binding(["R"], .markAllRead, "Mark the feed read"),
        Binding(["U"], .undo, "Undo"),
    ].grouped(as: .triage)

    /// Bindings for a story that has no discussion.
    package static let article: [Binding] = story.without(Action.needingDiscussion + [.play])

    func without(_ actions: [Action]) -> [Binding] {
        filter { !actions.contains($0.action) }
    }

    func only(_ actions: [Action]) -> [Binding] {
        filter { actions.contains($0.action) }
    }
}
