import NewsbellMarkup
import NewsbellModel

extension Article {
    /// The main text of a page, with its title, author and date.
    package init(extractingFrom html: String, url: String) throws(ArticleFailure) {
        let page = try Element.page(html)
        let facts = PageFacts(page: page, url: url)
        page.removeInvisible()
        let pageText = page.text

        let regions = Region(root: page)
        let headline = regions.all.first { $0.element === facts.headline }
        let body = BodyFinder(page: regions, headline: headline).body
        BodyCleaner(body: body).clean()
        let document = DocumentTrimmer(facts: facts).trim(DocumentWriter.document(of: [body.element], base: facts.base))

        // A page without an article yields its best clutter, which the labels around it give away.
        let surroundings = sequence(first: body, next: \.parent).prefix(4).prefix { region in
            headline?.ancestors.contains { $0 === region } != true
        }
        let obstacle = Obstacle(document: document, labels: surroundings.map(\.label), facts: facts, pageText: pageText)
        if let failure = obstacle.failure { throw failure }
        self.init(url: url, document: document)
        title = facts.title
        author = facts.author
        time = facts.time
        isCutByPaywall = obstacle.isCutByPaywall
    }
}

extension Document {
    /// Converts HTML that is known to hold only content, so nothing is removed.
    package init(html: String, base: String) throws(ArticleFailure) {
        let page = try Element.page(html)
        self = DocumentWriter.document(of: [page], base: page.baseAddress(orElse: base))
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
