import Articles
import NewsModel
import TerminalUI

/// All that an article's screen loads. It is put together off the main thread, since that walks the whole text.
struct ArticleContent: Sendable {
    /// Nil until the page or a failure has come, and for a story without a page.
    let page: ArticleState?
    let text: ArticleText
    let minutes: Int?

    private init(own: Document?, page: ArticleState?) {
        self.page = page
        text = ArticleText(own: own, page: page?.article?.document)
        minutes = page?.article?.readingMinutes
    }

    static func load(of story: Story, link: PageLink?, services: ScreenServices) -> Load<ArticleContent> {
        Load { channel in
            let markup = story.body == .inStore ? await services.storedText(story.id) : story.text
            let own = markup?.document
            if story.body == .inStore {
                channel.deliver(ArticleContent(own: own, page: nil))
            }
            guard let link else { return }
            await services.loadArticle(link, channel.refreshes) { channel.deliver(ArticleContent(own: own, page: $0)) }
        }
    }
}
