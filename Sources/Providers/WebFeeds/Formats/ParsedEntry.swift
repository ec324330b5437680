import NewsbellMarkup
import NewsbellModel
import NewsbellText

/// An entry of a feed, with sanitized strings and absolute addresses.
package struct ParsedEntry: Sendable {
    /// An entry's text, as its feed gives it.
    package struct Content {
        var html: String = ""
        /// The base for relative addresses, if the feed states one.
        var base: String?
        /// True if the feed calls the text the entry's content, and not its summary.
        var isDeclaredWhole: Bool = false

        package init(html: String = "", base: String? = nil, isDeclaredWhole: Bool = false) {
            self.html = html
            self.base = base
            self.isDeclaredWhole = isDeclaredWhole
        }
    }

    private static let longestText: Int = 1_000_000
    private static let longestStandInTitle: Int = 100

    var guid: String?
    package private(set) var title: String = ""
    package private(set) var url: String?
    package var author: String?
    package var time: Int?
    package private(set) var media: Media?
    package var commentsURL: String?
    /// See `Markup.isPost`.
    var isPost: Bool
    private var html: String
    private let base: String

    /// - Parameters:
    ///   - title: The title as plain text.
    ///   - link: The address of the entry's page.
    ///   - content: The entry's content or summary.
    ///   - attachments: The attached files, the main one first.
    ///   - feedAddress: The last resort as the base for relative addresses.
    package init(title: String?, link: String?, content: Content, attachments: [Attachment], feedAddress: String) {
        html = content.html.limited(to: Self.longestText)
        base = content.base ?? link ?? feedAddress
        isPost = content.isDeclaredWhole || title == nil
        media = attachments.lazy.compactMap(\.media).first
        url = link ?? media?.url ?? attachments.first?.url
        // Further recordings are the same one in other formats, and a picture beside a recording is its cover.
        var shown: Set<String> = []
        for file in attachments where file.media == nil && !(file.isPicture && media != nil) {
            guard shown.insert(file.url).inserted, !(file.isPicture && content.html.contains("<img")) else { continue }
            html += file.html
        }
        self.title =
            title ?? Self.standInTitle(from: content.html, attachments: attachments)
            ?? url?.limited(to: Story.longestTitle) ?? "(untitled)"
    }

    package var text: Markup? {
        guard html.utf8.contains(where: { $0 > 0x20 }) else { return nil }
        return Markup(page: html, base: base.escapingMarkup, isPost: isPost)
    }

    package func story(id: StoryID) -> Story {
        var story = Story(id: id, title: title)
        story.url = url
        story.author = author
        story.time = time
        story.text = text
        story.media = media
        story.commentsURL = commentsURL
        return story
    }

    private static func standInTitle(from html: String, attachments: [Attachment]) -> String? {
        let words = html.limited(to: 4000).htmlAsLine ?? attachments.lazy.compactMap(\.description).first
        return words?.limited(to: longestStandInTitle)
    }
}
