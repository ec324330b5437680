import Articles
import FeedEngine
import NewsModel
import Screens
import ServiceKit
import Settings
import Store
import Text

/// Prints an article, as Markdown or as JSON.
struct ReadCommand: Sendable {
    let dependencies: Dependencies
    let subject: Invocation.Subject

    func run() async -> Bool {
        let isPrinted = await printArticle()
        _ = dependencies.store.finish()
        return isPrinted
    }

    private func printArticle() async -> Bool {
        if case .page(let url) = subject {
            return await printPage(PageLink(url, from: .user), of: nil)
        }
        guard let story = await StoryLookup(dependencies: dependencies, subject: subject).fromService() else {
            return false
        }
        let key = story.id.key
        let text = story.text.map(OwnText.init)
        if let link = story.pageLink, text?.isWhole != true {
            if await printPage(link, of: story) { return true }
            // A feed's teaser is still worth printing, though it is not the article.
            if let text, story.text?.isPage == true {
                print(Article(url: link.url, document: text.document), of: story)
            }
            return false
        }
        guard let text else {
            Console.complain(
                story.removal.map { "item \(key) is \($0.rawValue)" } ?? "item \(key) has no link and no text")
            return false
        }
        print(Article(url: story.link ?? "", document: text.document), of: story)
        return true
    }

    private func printPage(_ link: PageLink, of story: Story?) async -> Bool {
        let copy = await dependencies.store.visit(toArticle: link.url).article
        var fallback = ArticleState(article: copy, failure: .unreachable(.tooSlow))
        fallback.isStoredCopy = true
        let state =
            await dependencies.waiting(withCopy: copy != nil) { await dependencies.articles.latest(link) } ?? fallback
        if let failure = state.failure {
            Console.complain("\(link.url.withoutPassword): \(failure.sentence)")
        }
        guard let article = state.article else { return false }
        if state.isStoredCopy {
            Reporter(dependencies: dependencies).noteCopy(from: article.fetchedAt)
        }
        print(article, of: story)
        if article.isCutByPaywall {
            Console.complain("the rest is behind a paywall")
        }
        return true
    }

    private func print(_ article: Article, of story: Story?) {
        var remembered = story
        if story == nil, case .page(let url) = subject {
            remembered = Story(page: url.withoutPassword, article: article)
        }
        remembered.map { dependencies.store.record([.visited($0, at: dependencies.clock.now.wallTime)]) }

        let title = article.title ?? story?.title
        // A link's submitter did not write what it leads to.
        let isSubmittedLink = story?.score != nil && story?.pageLink != nil
        let author = article.author ?? (isSubmittedLink ? nil : story?.author)
        let time = article.time ?? (isSubmittedLink ? nil : story?.time)

        if dependencies.invocation.wantsJSON {
            let json = JSON(fields: [
                "title": JSON(title), "by": JSON(author), "time": JSON(time), "url": JSON(article.url),
                "text": JSON(article.document.plainText),
            ])
            return Console.print(json.text)
        }
        let facts = [author, time.map(dependencies.time.day), article.url.nonEmpty].compactMap { $0 }
        var heading = [
            Document.Block(kind: .paragraph, runs: Document.Run(facts.joined(separator: " · ")).withAddressesLinked)
        ]
        if let title {
            heading.insert(Document.Block(kind: .heading(level: 1), runs: [Document.Run(title)]), at: 0)
        }
        Console.print(Document(blocks: heading + article.document.blocks).markdown)
    }
}
