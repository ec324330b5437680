import NewsbellArticles
import NewsbellModel
import NewsbellText
import NewsbellWidgets

/// Draws the heading above an article's text and the note below the text.
struct ArticleHeading {
    let story: Story
    let isSummary: Bool
    let isOwnTextWhole: Bool
    /// Nil while the page is loading, or if the story has no page.
    let state: ArticleState?
    let readingMinutes: Int?
    let context: ScreenContext

    private var width: DocumentView.Width { ArticleView.width(in: context.size) }

    /// - Parameter picture: The story's own picture, which is available without fetching the page.
    /// - Returns: The title, the byline and the link, and below them the picture.
    func lines(picture: PictureView?) -> [Line] {
        var lines = Line.wrapping(story.title, .pageTitle, to: width.prose) + byline.flowed(to: width.prose)
        if let link = story.link {
            lines += DocumentView(link: link.withoutPassword, width: width).lines
        }
        return [lines, picture?.lines(width: width.prose) ?? []].asParagraphs
    }

    var closingLines: [Line] {
        guard let remark else { return [] }
        return Line.wrapping(context.text(of: remark, in: .article), state == nil ? .detail : .warning, to: width.prose)
    }

    /// Once the page has loaded, its author and date replace the submitter and the submission time.
    private var byline: [Line] {
        let article = state?.article
        guard article != nil || isOwnTextWhole else {
            return story.bylineParts(time: context.time, commentCount: story.comments, showsDate: true)
        }
        let isSubmission = story.score != nil
        let author = article?.author ?? (isSubmission ? nil : story.author)
        let date = (article?.time ?? (isSubmission ? nil : story.time)).map(context.time.day)
        let facts = [
            article?.archivedAt.map { "archived copy of " + context.time.day(of: $0) }, story.publisher, author, date,
            readingMinutes.map { "\($0) min read" }, story.score?.counting("point"),
            story.comments?.counting("comment"),
        ]
        return facts.compactMap { $0 }.withoutRepeats.map { Line($0, .detail) }
    }

    private var remark: Message? {
        guard story.pageLink != nil else {
            return story.url == nil && story.body == .none ? "This story has no link and no text." : nil
        }
        guard !isSummary else { return context.isPreview && !isOwnTextWhole ? "\(keyOf: .read) reads the page." : nil }
        guard let state else { return isOwnTextWhole ? nil : "Loading the page…" }
        if let article = state.article {
            if let damage = article.damage { return "\(damage)." }
            return article.isCutByPaywall ? "The rest is behind a paywall; \(keyOf: .open) opens it." : nil
        }
        return state.failure.map { failure in
            guard failure.mayBeArchived, !context.isPreview else {
                return "\(failure.sentence); \(keyOf: .open) opens it."
            }
            return "\(failure.sentence); \(keyOf: .open) opens it, and \(keyOf: .archived) looks for an archived copy."
        }
    }
}
