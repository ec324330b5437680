package enum Action: Sendable {
    case up, down, pageUp, pageDown, halfPageUp, halfPageDown, first, last
    case previous, next, numberedTab, returnToStory
    case open, openDiscussion, comments, details, copyLink, copyDiscussionLink, save, toggleRead, follow
    case refresh, markSeen, nextAlert, cycleBell, search, sources, preferences, pickCategory
    case cycleOrder, cyclePeriod, openSite
    case nextComment, previousComment, parent, nextThread, previousThread, fold, nextNew, links
    case findNext, findPrevious
    case accept, toggle, back, quit, help, repaint, suspend

    static let needingDiscussion: [Action] = [.comments, .openDiscussion, .copyDiscussionLink, .follow]
}

/// Keys, what they do, and how the help and the footer say so.
package struct Binding: Sendable {
    package let keys: [Key]
    package let action: Action
    package let summary: String
    /// For the footer, such as `Enter open`.
    let hint: String?

    init(_ keys: [Key], _ action: Action, _ summary: String, hint: String? = nil) {
        self.keys = keys
        self.action = action
        self.summary = summary
        self.hint = hint
    }

    package var keyNames: [String] { action == .numberedTab ? ["1-9"] : keys.map(\.name) }
}
