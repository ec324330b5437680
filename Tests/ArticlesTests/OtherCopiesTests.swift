import Foundation
import NewsbellArticles
import NewsbellModel
import Testing

@testable import TestSupport

/// Readable forms of an address, and the Wayback Machine.
struct OtherCopiesTests {
    let site = FakeServices(clock: ManualClock())
    let fetcher: ArticleFetcher

    init() {
        fetcher = TestServices(site, clock: ManualClock()).articles
        site.fault = { [site] request in site.state.current.documents[request.url] == nil ? .init(status: 404) : nil }
    }

    private func article(_ url: String) async throws -> Article {
        try await fetcher.article(at: PageLink(url, from: .user)).get()
    }

    @Test(arguments: [
        "https://arxiv.org/abs/2603.01234v2", "https://www.arxiv.org/pdf/2603.01234v2.pdf",
        "https://arxiv.org/pdf/2603.01234v2?x=1",
    ])
    func aPaperIsReadAsHTMLOrElseAsGiven(url: String) async throws {
        site.publish(url, Data("The abstract.".utf8), type: "text/plain")
        #expect(try await article(url).document.plainText == "The abstract.")
        site.publish("https://arxiv.org/html/2603.01234v2", Data(Sample.page.utf8))
        #expect(try await article(url).title == "The clock")
    }

    @Test func aFileOnGitHubIsCodeWithItsTabs() async throws {
        site.publish(
            "https://raw.githubusercontent.com/ada/tides/main/src/ebb.go",
            Data("func ebb() {\r\n\treturn\r\n}\r\n".utf8), type: "text/plain")
        let article = try await article("https://github.com/ada/tides/blob/main/src/ebb.go#L2")
        #expect(article.title == "ebb.go")
        #expect(article.document.markdown == "```go\nfunc ebb() {\n\treturn\n}\n```")
    }

    @Test func theArchivedCopyHasItsDateAndTheOriginalsLinksAndIsAskedForWithoutSecrets() async throws {
        let snapshot =
            #"{"archived_snapshots":{"closest":{"url":"http://web.archive.org/web/20130919044612/https://tides.example/clock","timestamp":"20130919044612"}}}"#
        site.publish(
            "https://archive.org/wayback/available?url=https%3A%2F%2Ftides.example%2Fclock", Data(snapshot.utf8),
            type: "application/json")
        site.publish(
            "https://web.archive.org/web/20130919044612id_/https://tides.example/clock", Data(Sample.page.utf8))
        await #expect(throws: ArticleFailure.notFound(status: 404)) { try await article("https://tides.example/clock") }
        #expect(site.requests("archive").isEmpty)
        let copy = try await fetcher.archivedArticle(at: "https://tides.example/clock?token=abc#top").get()
        #expect(copy.archivedAt == 1_379_592_000)
        #expect(copy.document.links.first == "https://tides.example/signal")
    }

    @Test func aPrivateHostIsNotNamedToTheArchive() async {
        #expect(await fetcher.archivedArticle(at: "http://wiki.lan/plans") == .failure(.notArchived))
        #expect(site.requests().isEmpty)
    }
}
