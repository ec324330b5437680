import NewsbellArticles
import NewsbellEngine
import NewsbellLibrary
import NewsbellModel
import NewsbellProviderKit
import NewsbellScreens
import NewsbellSettings
import NewsbellText

/// Prints an article, as Markdown or as JSON.
struct ReadCommand: Sendable {
    let dependencies: Dependencies
    let subject: Invocation.Subject

    private var isArchived: Bool { dependencies.invocation.wantsArchivedCopy }

    func run() async -> Bool {
        let isPrinted = await printArticle()
        return Reporter(dependencies: dependencies).finishWriting() && isPrinted
    }

    private func printArticle() async -> Bool {
        if case .page(let url) = subject {
            return await printPage(PageLink(url, from: .user), of: nil, teaser: nil)
        }
        guard let story = await StoryLookup(dependencies: dependencies, subject: subject).fromService() else {
            return false
        }
        let key = dependencies.services.catalog.name(of: story.id)
        let text = OwnText(story.text, of: story)
        if let link = story.pageLink, text?.isWhole != true || isArchived {
            return await printPage(link, of: story, teaser: story.text?.isPage == true && !isArchived ? text : nil)
        }
        guard !isArchived else {
            Console.complain("item \(key) has no link, and so no archived copy")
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

    /// Returns a saved article unchanged. Fetches any other, and falls back on a stored copy if the site fails.
    private func page(at link: PageLink) async -> ArticleState {
        guard !isArchived else { return await dependencies.articles.archived(link) }
        let copy = await dependencies.library.article(at: link)
        var stored = ArticleState(article: copy?.article)
        stored.isStoredCopy = true
        guard copy?.isSavedCopy != true else { return stored }
        stored.failure = .unreachable(.tooSlow)
        let fetched = await dependencies.waiting(withCopy: copy != nil) {
            await dependencies.articles.latest(link)
        }
        return fetched ?? stored
    }

    private func printPage(_ link: PageLink, of story: Story?, teaser: OwnText?) async -> Bool {
        let state = await page(at: link)
        if let failure = state.failure {
            var advice = failure == .feed ? "; newsbell list and newsbell subscribe take it" : ""
            advice +=
                failure.mayBeArchived && !isArchived && state.article == nil
                ? "; --archived looks for an archived copy" : ""
            Console.complain("\(link.url.maskingSecrets): \(failure.sentence)\(advice)")
        }
        guard let article = state.article else {
            guard let teaser else { return false }
            // A feed's teaser is still worth printing. If the link is a file, the teaser is the only text.
            print(Article(url: link.url, document: teaser.document), of: story)
            if case .notText = state.failure { return true }
            return false
        }
        if state.isStoredCopy {
            Reporter(dependencies: dependencies).noteCopy(from: article.fetchedAt)
        }
        print(article, of: story)
        article.damage.map(Console.complain)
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
        remembered.map { dependencies.library.record([.mark(.visited($0, at: dependencies.clock.now.wallTime))]) }

        let title = article.title ?? story?.title
        // A link's submitter is not the author of the linked page.
        let isSubmittedLink = story?.score != nil && story?.pageLink != nil
        let author = article.author ?? (isSubmittedLink ? nil : story?.author)
        let time = article.time ?? (isSubmittedLink ? nil : story?.time)

        if dependencies.invocation.wantsJSON {
            let json = JSON(fields: [
                "title": JSON(title), "by": JSON(author), "time": JSON(time), "url": JSON(article.url),
                "text": JSON(article.document.plainText), "archived": JSON(article.archivedAt),
            ])
            return Console.print(json.text)
        }
        let archived = article.archivedAt.map { "archived copy of " + dependencies.time.day(of: $0) }
        let facts = [author, time.map(dependencies.time.day), article.url.nonEmpty, archived].compactMap { $0 }
        var heading = [
            Document.Block(kind: .paragraph, runs: Document.Run(facts.joined(separator: " · ")).withAddressesLinked)
        ]
        if let title {
            heading.insert(Document.Block(kind: .heading(level: 1), runs: [Document.Run(title)]), at: 0)
        }
        Console.print(Document(blocks: heading + article.document.blocks + (story?.closingLinks ?? [])).markdown)
    }
}
