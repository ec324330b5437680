import NewsbellModel
import Testing

@testable import NewsbellArticles

struct PageKindTests {
    static let body = ExtractionTests.body
    static let text = ExtractionTests.first + "\n\n" + ExtractionTests.second

    func article(_ html: String, at path: String = "/clock") throws -> Article {
        try Article(extractingFrom: html, url: "https://e.example" + path)
    }

    @Test(arguments: [
        ("/clock", "<link rel=next href='?page=2'>", "/clock?page=2"),
        ("/tide-clock/2/", "<p><a href='../3/'>Next »</a>", "/tide-clock/3/"),
        ("/clock.html", "<p><a href='clock-2.html'>Next page</a>", "/clock-2.html"),
        ("/a_2.html", "<div><a href='a.html'>1</a> <b>2</b> <a href='a_3.html'>3</a></div>", "/a_3.html"),
        ("/clock", "<p>Pages: <a class=current href='/clock'>1</a> <a href='/the-wheel'>2</a>", "/the-wheel"),
        ("/clock/2", "<p>Pages: <a href='/clock'>1</a> 2", nil),
        ("/clock/", "<link rel=next href='/clock-2/'>", nil),
        ("/posts/41", "<p><a rel=next href='/posts/42'>Next</a>", nil),
        ("/?p=41", "<link rel=next href='/?p=42'>", nil),
        ("/chapter-1.html", "<p><a rel=next href='chapter-2.html'>Next page</a>", nil),
        ("/review/intro", "<div>Page 1 of 2 <a href='tests'>Next page</a></div>", "/review/tests"),
        ("/install", "<p><a rel=next href='/usage'>Next page</a>", nil),
        ("/clock/", "<p>1 <a href='comment-page-2/'>2</a>", nil),
        ("/clock", "<link rel=next href='https://other.example/clock?page=2'>", nil),
    ])
    func onlyTheSameArticleHasANextPage(path: String, pager: String, next: String?) throws {
        let article = try article("<article>\(Self.body)\(pager)</article>", at: path)
        #expect(article.nextPage == next.map { "https://e.example" + $0 })
        #expect(article.document.plainText == Self.text)
    }

    @Test(arguments: [
        "<meta property='article:published_time' content='2026-03-05T01:00:00+01:00'>",
        "<meta name='DC.date.issued' content='2026-03-05'>", "<meta name=pubdate content=20260305>",
        "<script type='application/ld+json'>{\"@type\":\"WebPage\",\"datePublished\":\"March 5, 2026\"}</script>",
        "<time datetime='2026-04-01'>Changed</time><span itemprop=datePublished>Thursday, 5 March 2026</span>",
        "<aside><time datetime='2020-01-01'>Once</time></aside><time datetime='2026-03-05'>Today</time>",
        "<meta property='article:modified_time' content='2026-03-05'>",
    ])
    func thePagesOwnDateIsFound(markup: String) throws {
        #expect(try article(markup + "<h1>The clock</h1>" + Self.body).time == 1_772_668_800)
    }

    @Test func aCommentsDateIsNotThePages() throws {
        #expect(try article(Self.body + "<div id=comments><time datetime='2026-03-05'>Today</time></div>").time == nil)
    }

    @Test(arguments: [
        "<div class='topic-body'><span itemprop=author><b itemprop=name>@</b> 5 March</span><div class=post>%</div></div>",
        "<article class=message><h4><a class=username href='/m'>@</a></h4><div class=bbWrapper>%</div></article>",
        "<table><tr><td><a href='/member.php?u=1'>@</a><br>Posts: 3<td><div class=text>%</div></table>",
        "<div class=comment><span class=author>@</span><div class=comment-body>%</div></div>",
    ])
    func everyPostOfAThreadHasItsAuthor(layout: String) throws {
        let posts = [("user1", Self.body), ("user2", "<p>Yes.</p>"), ("user3", Self.body)]
        let html = posts.map { layout.replacing("@", with: $0).replacing("%", with: $1) }.joined()
        let expected = ["user1", Self.text, "user2", "Yes.", "user3", Self.text].joined(separator: "\n\n")
        #expect(try article("<h1>The clock</h1>" + html).document.plainText == expected)
    }

    @Test func theCommentsOnAShortPostAreNoThread() throws {
        let comments = (1...3).map { "<li><b class=author>user\($0)</b><div class=text>\(Self.body)</div>" }.joined()
        let html = "<article><h1>Clock</h1><p>\(ExtractionTests.first)</article><ol id=comments>\(comments)</ol>"
        #expect(try article(html).document.plainText == ExtractionTests.first)
    }

    @Test(arguments: ["widget", "sidebar-layout", "share-wrapper", "post-meta"])
    func aClassIsNoVerdictOnTheTextThatFollowsTheHeadline(name: String) throws {
        let parts = String(
            repeating: "<div class='\(name)'><div class='\(name)-inner'>\(Self.body)</div></div>", count: 4)
        let html = "<div><p>\(ExtractionTests.aside)</div><div><h1>The clock</h1>\(parts)</div>"
        #expect(try article(html).document.blocks.count == 8)
    }

    @Test(arguments: [
        "<div class=gallery-item><img src=@.jpg><p class=gallery-caption>Boat @</p></div>",
        "<figure><picture class=gallery-image><source srcset=@.jpg><img></picture><figcaption>Boat @</figcaption></figure>",
        "<figure><a href=@.jpg><img src=small-@.jpg></a><figcaption>Boat @</figcaption></figure>",
    ])
    func aPageOfPicturesAloneIsAnArticle(slide: String) throws {
        let slides = ["a", "b", "c"].map { slide.replacing("@", with: $0) }.joined()
        let document = try article("<article><h1>Boats</h1><div class=gallery>\(slides)</div></article>").document
        let expected = ["a", "b", "c"].map { "![](https://e.example/\($0).jpg)\n\n*Boat \($0)*" }
        #expect(document.markdown == expected.joined(separator: "\n\n"))
    }

    @Test func aLongSidebarDoesNotReplaceAShortPost() throws {
        let sidebar = String(repeating: "<p>\(ExtractionTests.aside)", count: 2)
        let html = "<article><h1>The clock</h1>\(Self.body)\(Self.body)</article><div class=sidebar>\(sidebar)</div>"
        #expect(try article(html).document.plainText == Self.text + "\n\n" + Self.text)
    }

    @Test(arguments: ["gallery-slide", "swiper-slide"])
    func slidesThatAScriptWouldShowAreKept(name: String) throws {
        let slides = ["a", "b"].map { "<div class=\(name) style='display:none'><img src=\($0).jpg></div>" }.joined()
        let blocks = try article("<article><h1>Boats</h1>\(Self.body)\(slides)</article>").document.blocks
        #expect(blocks.count(where: \.isPicture) == 2)
    }

    @Test func aNumberedListingKeepsTheFewWordsAroundIt() throws {
        let code = (1...9).map { "let height\($0) = tide.height(at: noon, in: harbour)" }.joined(separator: "\n")
        let numbers = (1...9).map(String.init).joined(separator: "\n")
        let listing =
            "<div class=language-swift><table><tr><td><pre>\(numbers)</pre><td><pre>\(code)</pre></table></div>"
        let document = try article(
            "<article><p>Here is the code:</p><div>\(listing)</div><p>That is all.</p></article>"
        ).document
        #expect(document.markdown == "Here is the code:\n\n```swift\n\(code)\n```\n\nThat is all.")
    }
}
