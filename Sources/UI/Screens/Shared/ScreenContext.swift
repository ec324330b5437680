import NewsbellArticles
import NewsbellEngine
import NewsbellModel
import NewsbellProviderKit
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

/// The state and services that every screen can use.
package struct ScreenContext {
    /// Longer lines of prose are hard to read.
    static let longestProseLine: Int = 90

    package let snapshot: Snapshot
    package let configuration: Configuration
    package let services: ScreenServices
    package let time: TimeFormatter
    /// The tab in front, even if another screen covers it.
    package let frontTab: Feed
    /// The user's position in each discussion opened during this run.
    let places: [StoryID: DiscussionPlace]
    let shownCounts: ShownCounts
    /// The area between the header and the footer.
    package var size: Size
    /// True if the window is too short to give each story two lines.
    package let isShort: Bool
    /// True if the screen is in the side pane while the list has the focus. A preview marks nothing as read.
    let isPreview: Bool

    /// The width for prose that has a cell of margin on each side.
    package var proseWidth: Int { max(1, min(size.columns - 2, Self.longestProseLine)) }

    /// The user's name in a site's discussions, if they have given it.
    func ownName(on site: ServiceID) -> String? {
        services.directory.catalog.people(on: site).flatMap { configuration.feeds.options[$0.ownName] }
    }

    package func text(of message: Message, in keys: KeyContext? = nil) -> String {
        configuration.keymap.text(of: message, in: keys)
    }

    /// Lays out paragraphs in place of a screen's content. The first is the main message, and the rest are advice.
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

/// The loaders that screens use. Each runs inside a `Load`, off the main thread.
package struct ScreenServices: Sendable {
    package typealias DiscussionLoader =
        @Sendable (_ id: StoryID, DiscussionOpening, Load<DiscussionSnapshot>.Channel) async -> Void
    package typealias PageLoader =
        @Sendable (PageLink, _ refreshes: AsyncStream<Void>, _ deliver: @Sendable (ArticleState) -> Void) async -> Void
    package typealias PictureLoader =
        @Sendable (PageLink, Size, GraphicsMode) async -> Result<DrawnPicture, PictureFailure>

    package let directory: ServiceDirectory
    let loadDiscussion: DiscussionLoader
    /// Prefetches the first comments of a story whose discussion may be opened next.
    package var fetchAhead: @Sendable (Story) async -> Void = { _ in }

    let loadArticle: PageLoader
    package var loadArchived: @Sendable (PageLink) async -> ArticleState = { _ in ArticleState(failure: .notArchived) }
    package var colorCode: @Sendable (_ code: String, _ language: String) async -> ColoredCode? = { _, _ in nil }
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
