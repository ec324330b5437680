import FoundationEssentials
import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Fetches a link and extracts its article. No cookie and no referrer is sent.
package struct ArticleFetcher: Sendable {
    package typealias PDFReader = @Sendable ([UInt8]) async -> Result<String, ArticleFailure>

    private static let sizeLimit: Int = 16 << 20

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
            var content = try await download(link)
            if let target = content.forwardingAddress {
                content = try await download(PageLink(target, from: .page(content.url)))
            }
            var article = try await article(in: content)
            article.fetchedAt = services.context.clock.now.wallTime
            return .success(article)
        } catch {
            return .failure(error)
        }
    }

    private func download(_ link: PageLink) async throws(ArticleFailure) -> PageContent {
        guard WebAddress(link.url) != nil else { throw .unreadable("its address is not http(s)") }
        var request = HTTPRequest(url: link.url, headers: ["Accept": "text/html, text/*;q=0.9, */*;q=0.5"])
        request.reach = await services.reach(of: link)
        request.sizeLimit = Self.sizeLimit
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
