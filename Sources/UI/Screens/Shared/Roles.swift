import NewsbellModel
import NewsbellWidgets

/// The text roles that are specific to news.
extension Role {
    package static let title: Role = Role("title")
    package static let unseenTitle: Role = Role("unseen-title")
    package static let readTitle: Role = Role("read-title")
    /// The title above a story's text or comments.
    package static let pageTitle: Role = Role("page-title")
    package static let author: Role = Role("author")
    package static let ownAuthor: Role = Role("own-author")
    package static let alert: Role = Role("alert")
    /// The signs for new stories, rising ranks and new comments.
    package static let fresh: Role = Role("fresh")
    package static let highScore: Role = Role("high-score")
    package static let veryHighScore: Role = Role("very-high-score")
    /// A small fact that should be noticed, such as `saved` or `[OP]`.
    package static let accent: Role = Role("accent")
    package static let warning: Role = Role("warning")
    package static let outage: Role = Role("outage")
    package static let link: Role = Role("link")
    package static let emphasis: Role = Role("emphasis")
    package static let strong: Role = Role("strong")
    package static let caption: Role = Role("caption")
    package static let quote: Role = Role("quote")
    package static let code: Role = Role("code")
    package static let formula: Role = Role("formula")
    package static let footnote: Role = Role("footnote")
    /// Text that is selected for copying.
    package static let marked: Role = Role("marked")

    init(_ token: CodeToken) {
        self.init("code-" + token.rawValue)
    }
    /// The vertical lines that show a reply's depth. The roles alternate by depth, so that a line is easy to follow.
    package static let guides: [Role] = (1...4).map { Role("guide-\($0)") }

    /// The roles that the `color` setting accepts.
    package static let all: [Role] =
        [
            .text, .title, .unseenTitle, .readTitle, .selection, .cursor, .detail, .accent, .fresh, .badge, .alert,
            .highScore,
            .veryHighScore, .heading, .currentTab, .frame, .key, .notice, .warning, .outage, .pageTitle, .author,
            .ownAuthor, .link,
            .emphasis,
            .strong, .quote, .code, .caption, .formula, .footnote, .match, .marked,
        ] + CodeToken.allCases.map(Role.init) + guides
}
