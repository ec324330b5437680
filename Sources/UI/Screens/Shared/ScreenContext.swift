import NewsbellArticles
import NewsbellEngine
import NewsbellModel
import NewsbellProviderKit
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

/// What every screen can see.
package struct ScreenContext {
    /// Longer lines of prose are hard to read.
    static let longestProseLine: Int = 90

    package let snapshot: Snapshot
    package let configuration: Configuration
    package let services: ScreenServices
    package let time: TimeFormatter
    /// The tab in front, whatever covers it.
    package let frontTab: Feed
    /// Where the user was in the discussions of this run.
    let places: [StoryID: DiscussionPlace]
    /// The area between the header and the footer.
    package var size: Size
    /// Too few rows for two lines a story.
    package let isShort: Bool
    /// The screen stands beside the list, which has the keys. Nothing on it counts as read.
    let isPreview: Bool

    /// The width for prose that has a cell of margin on each side.
    package var proseWidth: Int { max(1, min(size.columns - 2, Self.longestProseLine)) }

    /// The user's name in discussions, if they have given it.
    var ownName: String? { services.directory.catalog.people.flatMap { configuration.feeds.options[$0.ownName] } }

    package func text(of message: Message, in keys: KeyContext? = nil) -> String {
        configuration.keymap.text(of: message, in: keys)
    }

    /// Paragraphs that stand in for a screen's content. The first is the point, and the rest is advice.
    package func placeholder(_ paragraphs: [Message], keys: KeyContext? = nil) -> [Line] {
        var lines: [Line] = []
        for (index, paragraph) in paragraphs.enumerated() {
            if !isShort {
                lines.append(Line())
            }
            lines += Line.wrapping(text(of: paragraph, in: keys), index == 0 ? .text : .detail, to: proseWidth - 2)
        }
        return lines.indented(by: .spaces(2))
    }
}

/// The ways in which screens load things. Each is run inside a `Load`, off the main thread.
package struct ScreenServices: Sendable {
    package typealias DiscussionLoader =
        @Sendable (_ id: StoryID, DiscussionOpening, Load<DiscussionSnapshot>.Channel) async -> Void
    package typealias PageLoader =
        @Sendable (PageLink, _ refreshes: AsyncStream<Void>, _ deliver: @Sendable (ArticleState) -> Void) async -> Void
    /// Gives the picture as coloured characters.
    package typealias PictureLoader = @Sendable (PageLink, Size) async -> Result<String, PictureFailure>

    package let directory: ServiceDirectory
    let loadDiscussion: DiscussionLoader
    /// For a story whose discussion may be opened next.
    package var fetchAhead: @Sendable (Story) async -> Void = { _ in }
    /// Gives the discussion that an item starts or belongs to, if that is stored.
    package var storedDiscussion: @Sendable (StoryID) async -> DiscussionLink? = { _ in nil }
    let loadArticle: PageLoader
    let articlePlace: @Sendable (_ url: String) async -> ArticlePlace?
    let drawPicture: PictureLoader
    let storedText: @Sendable (StoryID) async -> Markup?

    package init(
        directory: ServiceDirectory, loadDiscussion: @escaping DiscussionLoader, loadArticle: @escaping PageLoader,
        articlePlace: @escaping @Sendable (_ url: String) async -> ArticlePlace?, drawPicture: @escaping PictureLoader,
        storedText: @escaping @Sendable (StoryID) async -> Markup?
    ) {
        self.directory = directory
        self.loadDiscussion = loadDiscussion
        self.loadArticle = loadArticle
        self.articlePlace = articlePlace
        self.drawPicture = drawPicture
        self.storedText = storedText
    }
}
