import TerminalUI

/// The roles of the text that is about news.
extension Role {
    package static let title: Role = Role("title")
    package static let unseenTitle: Role = Role("unseen-title")
    package static let readTitle: Role = Role("read-title")
    /// The title above a story's text or comments.
    package static let pageTitle: Role = Role("page-title")
    package static let author: Role = Role("author")
    package static let alert: Role = Role("alert")
    /// The signs of what has arrived, climbed or gained comments.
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
    /// The lines that show a reply's depth. They take turns, so that the eye can follow one.
    package static let guides: [Role] = (1...4).map { Role("guide-\($0)") }
}

extension Theme {
    package static var standard: Theme {
        let dim = Style(.dim)
        let bold = Style(.bold)
        let colored = Style(foreground: .accent)
        let strong = Style(.bold, foreground: .accent)
        let reversed = Style([.bold, .reverse], foreground: .accent)
        var theme = Theme([
            .detail: dim, .frame: dim, .readTitle: dim, .quote: dim,
            .selection: bold, .notice: bold, .unseenTitle: bold, .pageTitle: bold, .author: bold,
            .cursor: colored, .fresh: colored, .highScore: colored, .accent: colored, .warning: colored,
            .heading: strong, .badge: strong, .alert: strong, .veryHighScore: strong, .outage: strong,
            .currentTab: reversed, .match: reversed,
            .link: Style(.underline), .emphasis: Style(.italic), .strong: bold, .caption: Style([.dim, .italic]),
            .code: Style(foreground: .indexed(6)),
        ])
        // Cyan, magenta, green and yellow. Blue is too dark on black, and red may be the accent.
        let guideColors: [UInt8] = [6, 5, 2, 3]
        for (role, color) in zip(Role.guides, guideColors) {
            theme.styles[role] = Style(foreground: .indexed(color))
        }
        return theme
    }
}
