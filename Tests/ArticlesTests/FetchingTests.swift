import Foundation
import NewsbellArticles
import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText
import Testing

@testable import TestSupport

struct FetchingTests {
    let clock = ManualClock()
    let site: FakeServices
    let url = "https://tides.example/clock"

    init() {
        site = FakeServices(clock: clock)
    }

    func fetch(_ link: PageLink, hackerNews: String? = nil) async -> Result<Article, ArticleFailure> {
        await TestServices(site, clock: clock, hackerNewsAddress: hackerNews).articles.article(at: link)
    }

    func text(of bytes: [UInt8], type: String, at url: String? = nil) async throws -> String {
        site.publish(url ?? self.url, Data(bytes), type: type)
        return try await fetch(PageLink(url ?? self.url, from: .user)).get().document.markdown
    }

    @Test(arguments: [
        ("windows-1251", [0xCF, 0xF0, 0xE8, 0xEB, 0xE8, 0xE2] as [UInt8], "Прилив"),
        ("Shift_JIS", [0x92, 0xAA, 0x87, 0x40], "潮①"),
        ("GB2312", [0xB3, 0xB1], "潮"), ("iso-8859-1", [0x93, 0xE9, 0x94], "“é”"), ("utf-8", [0x61, 0xFF, 0x62], "a�b"),
    ])
    func theDeclaredCharsetIsUsed(charset: String, bytes: [UInt8], expected: String) async throws {
        #expect(try await text(of: Array("<p>".utf8) + bytes, type: "text/html; charset=\(charset)") == expected)
        let page = Array("<title>".utf8) + bytes + Array(" and more</title><meta charset='\(charset)'><p>".utf8) + bytes
        #expect(try await text(of: page, type: "text/html") == expected)
    }

    @Test func aPageThatDeclaresNothingIsUTF8() async throws {
        #expect(try await text(of: Array("<p>marée".utf8), type: "text/html") == "marée")
    }

    @Test(arguments: [
        ("", [0xE9] as [UInt8], "it is not UTF-8 and declares no other character set"),
        ("; charset=utf-8", [0xE9], "it is not all in the character set that it declares, utf-8"),
        ("; charset=iso-8859-1", [0xE9] + "<meta charset=windows-1251>".utf8, "declare different character sets"),
        ("; charset=iso-8859-1", [0xC3, 0xA9], "it declares the character set iso-8859-1 but looks like UTF-8"),
    ])
    func garbledTextSaysWhy(parameter: String, bytes: [UInt8], cause: String) async throws {
        site.publish(url, Data("<p>caf".utf8 + bytes), type: "text/html" + parameter)
        #expect(try await fetch(PageLink(url, from: .user)).get().damage?.contains(cause) == true)
    }

    @Test(arguments: [(Sample.page, false), ("<p>This page has moved.", true)])
    func aRefreshIsFollowedOnlyFromAPageWithoutText(page: String, isFollowed: Bool) async throws {
        site.publish(url, Data((#"<noscript><meta http-equiv="refresh" content="0;url=b"></noscript>"# + page).utf8))
        site.publish("https://tides.example/b", Data("<p>Elsewhere".utf8))
        let article = try await fetch(PageLink(url, from: .user)).get()
        #expect(article.url == (isFollowed ? "https://tides.example/b" : url))
    }

    @Test func anArticleGoesOnIntoItsNextPagesAndNamesOneThatIsMissing() async throws {
        for number in 1...2 {
            let text = String(
                repeating: "<p>This is part \(number) of the story, which goes on for a while longer.", count: 5)
            let pager = #"<div>Pages: \#(number) <a rel="next" href="?page=\#(number + 1)">Next page</a></div>"#
            site.publish(url + "?page=\(number)", Data("<article><h1>Clock</h1>\(text)\(pager)</article>".utf8))
        }
        site.publish(url + "?page=3", Data(), status: 404)
        let article = try await fetch(PageLink(url + "?page=1", from: .user)).get()
        let parts = article.document.blocks.map { $0.text.prefix(14) }
        #expect(parts.withoutRepeats == ["This is part 1", "Next page (2)", "This is part 2", "Next page (3)"])
        #expect(article.damage == "Page 3 is missing. The site has no such page (HTTP 404)")
    }

    @Test func aFeedIsRecognisedPastTheSizeOfAPage() async {
        site.publish(url, Data("<rss>".utf8) + Data(repeating: 0x20, count: 17 << 20))
        #expect(await fetch(PageLink(url, from: .user)) == .failure(.feed))
        #expect(site.requests().first?.sizeLimit == 64 << 20)
    }

    @Test(arguments: [
        ("https://tides.example/a?b", "https://pictures.example/1", "https://tides.example/"),
        ("https://tides.example/a", "http://pictures.example/1", nil),

    ])
    func aPictureIsAskedForWithItsPagesOrigin(page: String, picture: String, referrer: String?) async throws {
        _ = try await TestServices(site, clock: clock).directory.pictures.bytes(
            at: picture, reach: .publicHosts, shownOn: page)
        #expect(site.requests().map { $0.headers["Referer"] } == [referrer])
    }

    @Test func plainTextKeepsItsLines() async throws {
        site.publish(url, Data("\u{FEFF}one <b>\r\n  two\r\n\r\nthree".utf8), type: "text/plain")
        #expect(try await fetch(PageLink(url, from: .user)).get().document.plainText == "one <b>\n  two\n\nthree")
    }

    @Test func markdownIsReadAsSuch() async throws {
        let source = "# Title\n\n## Use\n\n- *a*\n- [b](c)\n\n```\n x\n```"
        let expected = "## Use\n\n- *a*\n- [b](https://tides.example/c)\n\n```\n x\n```"
        #expect(
            try await text(of: Array(source.utf8), type: "text/plain", at: "https://tides.example/README.md")
                == expected)
    }

    @Test func aPDFGoesToItsReaderWhateverItIsCalled() async throws {
        #expect(try await text(of: Array("%PDF-1.4".utf8), type: "application/octet-stream") == "Text of 8 bytes.")
    }

    @Test(arguments: [
        ("video/mp4", 200, ArticleFailure.notText("a video")), ("application/zip", 200, .notText("a file")),
        ("text/html", 403, .refusedBySite(status: 403)), ("text/html", 404, .notFound(status: 404)),
        ("text/html", 503, .unreachable(.status(503))),
        ("text/html; charset=runes", 200, .unreadable("its character set, runes, is not known")),
    ])
    func whatIsNoArticleIsNamed(type: String, status: Int, failure: ArticleFailure) async {
        site.publish(url, Data("<p>Some words".utf8), type: type, status: status)
        #expect(await fetch(PageLink(url, from: .user)) == .failure(failure))
    }

    @Test func aPublicServicesLinkToAPrivateAddressIsNotSent() async {
        let link = PageLink("http://192.168.1.1/reboot", from: .story(.item(1)))
        #expect(await fetch(link) == .failure(.unreachable(Failure(.privateAddress))))
        #expect(site.requests().isEmpty)
    }

    @Test func norIsARedirectToOne() async {
        site.fault = { _ in
            var response = HTTPResponse(status: 302)
            response.redirectTarget = "https://localhost/admin"
            return response
        }
        #expect(await fetch(PageLink(url, from: .page(url))) == .failure(.unreachable(Failure(.privateAddress))))
        #expect(site.requests().map(\.url) == [url])
    }

    @Test func theUserAndALocalServiceMayNameOne() async throws {
        let local = "http://127.0.0.1:1/page"
        site.publish(local, Data("<p>Here".utf8))
        #expect(try await fetch(PageLink(local, from: .user)).get().document.plainText == "Here")
        let fromLocalService = await fetch(PageLink(local, from: .story(.item(1))), hackerNews: "http://localhost:1/")
        #expect(try fromLocalService.get().document.plainText == "Here")
    }

    @Test func aStoredCopyStandsInWhenTheSiteFails() async {
        let loader = ArticleLoader(
            fetcher: TestServices(site, clock: clock).articles, library: Library(), clock: clock)
        site.publish(url, Data(Sample.page.utf8))
        let fresh = await loader.latest(PageLink(url, from: .user))
        site.fail()
        let stored = await loader.latest(PageLink(url, from: .user))
        #expect(stored.article?.document.blocks.count == 11)
        #expect(stored.article == fresh.article)
        #expect(stored.isStoredCopy)
        #expect(stored.failure == .unreachable(.status(500)))
    }
}
