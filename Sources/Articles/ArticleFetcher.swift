import FoundationEssentials
import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Fetches a link and extracts its article. No referrer is sent, and no cookie outlives a chain of redirects.
package struct ArticleFetcher: Sendable {
    package typealias PDFReader = @Sendable ([UInt8]) async -> Result<String, ArticleFailure>

    /// An address that the user gives may turn out to be a feed, which may be larger than a page.
    private static let feedSizeLimit: Int = 64 << 20
    /// A page with less text than this, and a refresh, is only a notice that the article has moved.
    private static let longestForwardingNotice: Int = 300
    private static let mostPages: Int = 20

    private let services: ServiceDirectory
    private let readPDF: PDFReader
    /// Extraction has its own worker, because a large page takes a second and must not delay other work.
    private let worker: Worker = Worker()

    package init(services: ServiceDirectory, readPDF: @escaping PDFReader) {
        self.services = services
        self.readPDF = readPDF
    }

    package func article(at link: PageLink) async -> Result<Article, ArticleFailure> {
        do {
            let readable = await readableForm(of: link)
            var article = if let readable { readable } else { try await firstPage(at: link) }
            await addFurtherPages(to: &article)
            article.fetchedAt = services.context.clock.now.wallTime
            return .success(article)
        } catch {
            return .failure(error)
        }
    }

    /// Fetches the Wayback Machine's copy. Its links lead where the original's did.
    package func archivedArticle(at url: String) async -> Result<Article, ArticleFailure> {
        do {
            let copy = try await WaybackMachine(context: services.context).copy(of: url)
            var content = try await download(copy.link)
            content.url = url.withoutPassword
            var article = try await article(in: content)
            (article.archivedAt, article.fetchedAt) = (copy.time, services.context.clock.now.wallTime)
            return .success(article)
        } catch {
            return .failure(error)
        }
    }

    /// Nil if the address has no such form, or if that fails.
    private func readableForm(of link: PageLink) async -> Article? {
        guard let address = WebAddress(link.url)?.readableForm else { return nil }
        return try? await article(in: download(PageLink(address, from: .page(link.url))))
    }

    /// A refresh is followed only if the page has no text of its own. Many articles have one for browsers that run no
    /// scripts, or to reload their advertisements.
    private func firstPage(at link: PageLink) async throws(ArticleFailure) -> Article {
        let content = try await download(link)
        guard let target = await worker.result(of: { content.forwardingAddress }) else {
            return try await article(in: content)
        }
        if let own = try? await article(in: content), own.document.plainText.utf8.count > Self.longestForwardingNotice {
            return own
        }
        return try await article(in: download(PageLink(target, from: .page(content.url))))
    }

    /// Appends each later page after a link to it. If a page fails, only the link is added.
    private func addFurtherPages(to article: inout Article) async {
        var visited = [article.url]
        while let address = article.nextPage.take(), !visited.contains(address) {
            visited.append(address)
            let pointer = Document.Run("Next page (\(visited.count))", style: .link(address: address))
            article.document.blocks.append(Document.Block(kind: .caption, runs: [pointer]))
            guard visited.count <= Self.mostPages else { return }
            do {
                let page = try await self.article(in: download(PageLink(address, from: .page(article.url))))
                // A site may answer any page number with its first page.
                guard !article.document.blocks.starts(with: page.document.blocks) else {
                    article.document.blocks.removeLast()
                    return
                }
                article.document.blocks += page.document.blocks
                article.nextPage = page.nextPage
                article.damage = article.damage ?? page.damage
            } catch {
                article.damage = "Page \(visited.count) is missing. \(error.sentence)"
            }
        }
    }

    private func download(_ link: PageLink) async throws(ArticleFailure) -> PageContent {
        guard WebAddress(link.url) != nil else { throw .unreadable("its address is not http(s)") }
        var request = HTTPRequest(url: link.url, headers: ["Accept": "text/html, text/*;q=0.9, */*;q=0.5"])
        request.reach = await services.reach(of: link)
        request.sizeLimit = link.origin == .user ? Self.feedSizeLimit : PageContent.sizeLimit
        request.deadline = .seconds(20)
        request.wantsBody = { PageContent.unreadableKind(ofType: $0) == nil }

        let response: HTTPResponse
        do {
            response = try await services.context.transport.send(request)
        } catch .tooLarge(let limit) {
            throw .tooLarge(mebibytes: limit >> 20)
        } catch {
            throw .unreachable(Failure(error))
        }
        switch response.status {
        case 200, 203: return PageContent(response)
        case 402: throw .paywall
        case 401, 403, 451: throw .refusedBySite(status: response.status)
        case 404, 410: throw .notFound(status: response.status)
        default: throw .unreachable(.status(response.status))
        }
    }

    private func article(in content: PageContent) async throws(ArticleFailure) -> Article {
        if content.isPDF {
            let text = try await readPDF(content.bytes).get()
            return try await onWorker { () throws(ArticleFailure) in try Article(pdfText: text, url: content.url) }
        }
        return try await onWorker(content.article)
    }

    private func onWorker(_ work: @escaping @Sendable () throws(ArticleFailure) -> Article)
        async throws(ArticleFailure) -> Article
    {
        let result = await worker.result { Result(catching: work) }

        return try result.get()
    }
}
