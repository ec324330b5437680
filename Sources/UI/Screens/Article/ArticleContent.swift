import NewsbellArticles
import NewsbellModel
import NewsbellWidgets

/// The data that the article screen loads. Building it walks the whole text, so that happens off the main thread.
struct ArticleContent: Sendable {
    /// Nil until the page has loaded or failed, or if the story has no page.
    let page: ArticleState?
    let text: ArticleText
    let minutes: Int?
    /// See `OwnText.isWhole`.
    let isOwnTextWhole: Bool

    let place: ArticlePlace?

    private init(story: Story, own: OwnText?, page: ArticleState?, place: ArticlePlace?) {
        self.place = place
        self.page = page
        let pageText = page?.article?.document
        let isRepeated = pageText.map { own?.isWhole == true || own?.isRepeated(in: $0) == true } ?? false
        text = ArticleText(own: isRepeated ? nil : own?.document, page: pageText, closing: story.closingLinks)
        isOwnTextWhole = own?.isWhole == true
        minutes = (pageText ?? (isOwnTextWhole ? own?.document : nil))?.readingMinutes
    }

    /// For a page that is shown without the story's own text.
    init(story: Story, page: ArticleState) {
        self.init(story: story, own: nil, page: page, place: nil)
    }

    /// True while a whole text is shown in place of the page.
    var isOwnTextEnough: Bool { isOwnTextWhole && page == nil }

    static func load(of story: Story, link: PageLink?, services: ScreenServices) -> Load<ArticleContent> {
        Load { channel in
            let markup = story.body == .inStore ? await services.storedText(story.id) : story.text
            let own = OwnText(markup, of: story)
            let place = await services.articlePlace(link?.storedURL ?? "")
            channel.deliver(ArticleContent(story: story, own: own, page: nil, place: place))
            guard let link else { return }
            if own?.isWhole == true {
                guard await channel.refreshes.first(where: { true }) != nil else { return }
            }
            await services.loadArticle(link, channel.refreshes) {
                channel.deliver(ArticleContent(story: story, own: own, page: $0, place: place))
            }
        }
    }
}
