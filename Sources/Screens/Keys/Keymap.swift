/// The one table of keys. Dispatch, the footer, the help, the manual and the man page all read it.
package enum Keymap: String, CaseIterable, Sendable {
    case list = "The list"
    case discussion = "A discussion"
    case finding = "Finding text in a discussion"
    case details = "Details"
    case searchInput = "Typing a search"
    case searchResults = "Search results"
    case articleInput = "Typing an article search"
    case articleResults = "Article search results"
    case sources = "Sources"
    case publisher = "A publisher"
    case preferences = "Digest preferences"
    case links = "Picking a link"
    case categories = "Picking a category"
    case help = "Help"

    /// These hold on every screen.
    package static let everywhere: [Binding] = [
        Binding([.control("l")], .repaint, "Repaint"),
        Binding([.control("z")], .suspend, "Suspend"),
        Binding([.control("c")], .quit, "Quit"),
    ]

    package var bindings: [Binding] { Self.table[self] ?? [] }

    func action(for key: Key) -> Action? {
        (bindings.first { $0.keys.contains(key) } ?? Self.everywhere.first { $0.keys.contains(key) })?.action
    }

    private static let table: [Keymap: [Binding]] = [
        .list: [
            Binding([.left, "h", .backTab], .previous, "Previous feed", hint: "←→ feeds"),
            Binding([.right, "l", .tab], .next, "Next feed"),
            Binding("123456789".unicodeScalars.map(Key.character), .numberedTab, "Feed by number"),
        ] + movement + story + [
            Binding(["/"], .search, "Search"),
            refresh,
            Binding(["m"], .markSeen, "Mark the feed seen"),
            Binding(["a"], .nextAlert, "Go to the next alert"),
            Binding(["'"], .returnToStory, "Back to the story you left"),
            Binding(["b"], .cycleBell, "Bell: all, alerts, off"),
            Binding(["S"], .sources, "News sources"),
            Binding(["P"], .preferences, "Digest preferences"),
            Binding(["C"], .pickCategory, "Category of the headlines"),
            Binding(["q"], .quit, "Quit", hint: "q quit"),
            showHelp,
        ],
        .discussion: [
            Binding([.down, "j"], .down, "Next comment, or next line of a long one"),
            Binding([.up, "k"], .up, "Previous comment, or previous line"),
            Binding(["J"], .nextComment, "Next comment"),
            Binding(["K"], .previousComment, "Previous comment"),
            Binding([.pageDown, " "], .pageDown, "Page down"),
        ] + movement.filter { ![.up, .down, .pageDown].contains($0.action) } + [
            Binding([.enter, .tab], .fold, "Fold or unfold", hint: "Enter fold"),
            Binding(["p", .left], .parent, "Parent comment", hint: "p parent"),
            Binding(["]", .right], .nextThread, "Next top-level comment", hint: "] next thread"),
            Binding(["["], .previousThread, "Previous top-level comment"),
            Binding(["x"], .nextNew, "Next new comment"),
            Binding(["/"], .search, "Find text", hint: "/ find"),
            Binding(["n"], .findNext, "Next match"),
            Binding(["N"], .findPrevious, "Previous match"),
            Binding(["l"], .links, "Pick one of the comment's links"),
            Binding(["o"], .open, "Open the story's link"),
            Binding(["O"], .openDiscussion, "Open the comment in the browser"),
            Binding(["y"], .copyLink, "Copy the story's link"),
            Binding(["Y"], .copyDiscussionLink, "Copy the comment's link"),
        ] + story.filter { [.save, .follow].contains($0.action) } + [refresh, back, showHelp],
        .finding: [Binding([.enter], .accept, "Find", hint: "Enter find"), cancel],
        .details: movement + story.filter { $0.action != .details } + [
            Binding(["q", .escape, " "], .back, "Back", hint: "q back"), showHelp,
        ],
        .searchInput: [
            showResults,
            Binding([.tab], .cycleOrder, "Most relevant or newest first", hint: "Tab order"),
            Binding([.control("t")], .cyclePeriod, "Time range", hint: "Ctrl-T time"),
            cancel,
        ],
        .searchResults: movement + story + [
            editSearch,
            Binding([.tab], .cycleOrder, "Most relevant or newest first", hint: "Tab order"),
            Binding(["t", .control("t")], .cyclePeriod, "Time range", hint: "t time"),
            refresh, back, showHelp,
        ],
        .articleInput: [showResults, cancel],
        .articleResults: movement + article + [editSearch, refresh, back, showHelp],
        .sources: [
            Binding([.up], .up, "Up"),
            Binding([.down], .down, "Down"),
            Binding([.pageUp], .pageUp, "Page up"),
            Binding([.pageDown], .pageDown, "Page down"),
            Binding([.enter], .accept, "The publisher's page", hint: "Enter open"),
            Binding([.tab], .next, "Next country", hint: "Tab country"),
            Binding([.backTab], .previous, "Previous country"),
            cancel,
        ],
        .publisher: movement + article + [
            Binding(["w"], .openSite, "Open the publisher's site", hint: "w website"), refresh, back, showHelp,
        ],
        .preferences: movement + [
            Binding([" "], .toggle, "Include or leave out a category", hint: "Space toggle"),
            Binding([.left, "h"], .previous, "Previous country or recency", hint: "←→ change"),
            Binding([.right, "l"], .next, "Next country or recency"),
            Binding([.enter, "q", .escape], .back, "Save and go back", hint: "Enter done"),
            showHelp,
        ],
        .links: movement + [
            Binding([.enter, "o"], .accept, "Open", hint: "Enter open"),
            Binding(["y"], .copyLink, "Copy", hint: "y copy"),
            back, showHelp,
        ],
        .categories: movement + [Binding([.enter], .accept, "Show it", hint: "Enter show"), back, showHelp],
        .help: movement + [Binding(["q", .escape, "?"], .back, "Back", hint: "q back")],
    ]

    package static let movement: [Binding] = [
        Binding([.up, "k"], .up, "Up"),
        Binding([.down, "j"], .down, "Down"),
        Binding([.pageUp], .pageUp, "Page up"),
        Binding([.pageDown], .pageDown, "Page down"),
        Binding([.control("u")], .halfPageUp, "Half a page up"),
        Binding([.control("d")], .halfPageDown, "Half a page down"),
        Binding(["g", .home], .first, "First"),
        Binding(["G", .end], .last, "Last"),
    ]

    private static let story: [Binding] = [
        Binding([.enter, "o"], .open, "Open the link", hint: "Enter open"),
        Binding(["c"], .comments, "Comments", hint: "c comments"),
        Binding(["O"], .openDiscussion, "Comments in browser"),
        Binding([" "], .details, "Text and picture"),
        Binding(["y"], .copyLink, "Copy the link"),
        Binding(["Y"], .copyDiscussionLink, "Copy comments link"),
        Binding(["s"], .save, "Save or unsave"),
        Binding(["u"], .toggleRead, "Mark read or unread"),
        Binding(["f"], .follow, "Follow the comments for a week"),
    ]

    private static let article: [Binding] = story.filter {
        [.open, .details, .copyLink, .save, .toggleRead].contains($0.action)
    }
    private static let refresh: Binding = Binding(["r"], .refresh, "Refresh now")
    private static let back: Binding = Binding(["q", .escape], .back, "Back", hint: "q back")
    private static let cancel: Binding = Binding([.escape], .back, "Back", hint: "Esc back")
    private static let showHelp: Binding = Binding(["?"], .help, "Keys of this screen", hint: "? help")
    private static let editSearch: Binding = Binding(["/"], .search, "Change the words")
    private static let showResults: Binding = Binding(
        [.enter, .down], .accept, "Go to the results", hint: "Enter results")
}
