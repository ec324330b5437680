import NewsbellMarkup
import NewsbellModel

extension Article {
    /// The main text of a page, with its title, author and date.
    package init(extractingFrom html: String, url: String) throws(ArticleFailure) {
        let page = try Element.page(html)
        var facts = PageFacts(page: page, url: url)
        let pager = Pager(page: page)
        let nextPage = pager.nextPage(after: url, base: facts.base)
        pager.removeFromPage()
        page.removeLazyTwins(base: facts.base)
        page.replaceFormulas()
        let footnotes = Footnotes(markingIn: page)
        page.removeInvisible()

        let root = Region(root: page, url: url)
        let regions = root.all
        let headline = regions.first { $0.element === facts.headline }
        MisleadingNames.overrule(in: regions, headline: headline)
        facts.time = facts.time ?? PageDate.shown(in: root, headline: headline) ?? facts.changeTime

        if let thread = ForumThread(regions: regions, headline: headline, isDeclared: facts.isDiscussion) {
            self.init(url: url, document: thread.document(base: facts.base))
            author = thread.posts.first?.author
        } else {
            try self.init(page: root, headline: headline, facts: facts, url: url)
        }
        document = footnotes.addingMissingNotes(to: document, base: facts.base)
        title = facts.title
        time = facts.time
        self.nextPage = nextPage
    }

    private init(page: Region, headline: Region?, facts: PageFacts, url: String) throws(ArticleFailure) {
        let pageText = page.element.text
        let finder = BodyFinder(page: page, headline: headline)
        var body = finder.body.withTextAroundCode
        // A dated page with little text is a short post, and the teasers around it are no part of it.
        let overview = facts.time == nil ? finder.overview(around: body) : nil
        body = overview ?? body
        BodyCleaner(body: body, keepsLinks: overview != nil).clean()
        let written = DocumentWriter.document(of: [body.element], base: facts.base)
        let document = DocumentTrimmer(facts: facts, keepsLinks: overview != nil).trim(written)

        // A page without an article yields its best clutter, which the labels around it give away.
        let surroundings = sequence(first: body, next: \.parent).prefix(4).prefix { region in
            headline.map(region.contains) != true
        }
        let obstacle = Obstacle(document: document, labels: surroundings.map(\.label), facts: facts, pageText: pageText)
        if let failure = obstacle.failure { throw failure }
        self.init(url: url, document: document)
        author = facts.author
        isCutByPaywall = obstacle.isCutByPaywall
    }
}

extension Document {
    /// Converts HTML that is known to hold only content, so nothing is removed.
    package init(html: String, base: String) throws(ArticleFailure) {
        let page = try Element.page(html)
        let base = page.baseAddress(orElse: base)
        page.removeLazyTwins(base: base)
        page.replaceFormulas()
        let footnotes = Footnotes(markingIn: page)
        self = footnotes.addingMissingNotes(to: DocumentWriter.document(of: [page], base: base), base: base)
    }
}

extension Element {
    fileprivate static func page(_ html: String) throws(ArticleFailure) -> Element {
        do {
            return try parsing(html: html)
        } catch {
            throw .unreadable(error.reason)
        }
    }
}
