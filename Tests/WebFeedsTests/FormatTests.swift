import NewsbellArticles
import NewsbellModel
import NewsbellText
import NewsbellWebFeeds
import Testing

@testable import TestSupport

struct FormatTests {
    static let address = "https://tides.example/blog/feed"
    /// 2026-03-05 14:02:00 UTC.
    static let time = 1_772_719_320

    func read(_ text: String) throws -> ParsedFeed {
        try ParsedFeed.reading(Array(text.utf8), from: Self.address)
    }

    func entry(_ fields: String) throws -> ParsedEntry {
        try #require(try read("<rss><channel><item>\(fields)</item></channel></rss>").entries.first)
    }

    @Test(arguments: [
        """
        <rss version="2.0"><channel><title>Tides</title><item><title>Neap &amp; spring</title><link>one</link>
        <pubDate>Thu, 05 Mar 2026 09:02:00 EST</pubDate><author>a@tides.example (oxbow)</author>
        <description>&lt;p&gt;Low &lt;b&gt;water&lt;/b&gt;</description></item></channel></rss>
        """,
        """
        <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
        xmlns:d="http://purl.org/dc/elements/1.1/"><channel><title>Tides</title></channel>
        <item r:about="https://tides.example/blog/one"><title>Neap & spring</title><d:creator>oxbow</d:creator>
        <d:date>2026-03-05T15:02+01:00</d:date><description>Low <b>water</b></description></item></r:RDF>
        """,
        """
        \u{FEFF}\n <?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom" xml:base="/"><title>Tides</title>
        <entry xml:base="blog/"><title type="html">Neap &amp;amp; &lt;i>spring&lt;/i></title>
        <link rel="replies" href="x"/><link href="one"/><author><name>oxbow</name></author>
        <updated>2027-01-01T00:00:00Z</updated><published>2026-03-05T14:02:00.250Z</published>
        <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">Low <b>water</b></div></content></entry></feed>
        """,
        """
        {"version":"https://jsonfeed.org/version/1.1","title":"Tides","authors":[{"name":"oxbow"}],"items":[{"id":1,
        "title":"Neap & spring","url":"one","date_published":"2026-03-05T14:02:00Z","content_html":"Low <b>water</b>"}]}
        """,
    ])
    func everyFormatGivesTheSameEntry(text: String) throws {
        let feed = try read(text)
        let entry = try #require(feed.entries.first)
        #expect(feed.title == "Tides")
        #expect(feed.damage == nil)
        #expect(entry.title == "Neap & spring")
        #expect(entry.url == "https://tides.example/blog/one")
        #expect(entry.author == "oxbow")
        #expect(entry.time == Self.time)
        #expect(entry.text?.fullDocument.markdown == "Low **water**")
    }

    @Test(arguments: [
        ("<title>Vec&lt;T&gt; &mldr; AT&T&nbsp;\u{08}now</title>", "Vec<T> … AT&T now"),
        ("<title><![CDATA[<b>Bold</b> &#8220;x&#8221;]]></title>", "Bold “x”"),
        ("<title>It&#146;s &#55357;&#56832;</title>", "It’s 😀"),
        ("<description>x <img src=a.png>y</description>", "x y"),
        ("<title>a < b &#27;[2J</title>", "a < b [2J"),
        ("<description>No title,<br>only text</description>", "No title, only text"),
    ])
    func titlesArePlainText(fields: String, title: String) throws {
        #expect(try entry(fields).title == title)
    }

    @Test func anEntryWithoutAPageLinksToItsRecording() throws {
        let entry = try entry("<link>javascript:x</link><enclosure url='/a.mp3?x=1&y=2'/>")
        #expect(entry.url == "https://tides.example/a.mp3?x=1&y=2")
        #expect(entry.media?.url == entry.url)
    }

    @Test func theDeclaredCharsetIsUsedAndAnUndeclaredOneIsNamed() throws {
        func feed(_ declaration: String) throws -> ParsedFeed {
            let bytes =
                Array("\(declaration)<rss><item><title>".utf8) + [0xCF, 0xF0] + Array("</title></item></rss>".utf8)
            return try ParsedFeed.reading(bytes, from: Self.address)
        }
        #expect(try feed("<?xml version='1.0' encoding='windows-1251'?>").entries.map(\.title) == ["Пр"])
        #expect(try feed("").damage?.contains("not UTF-8") == true)
    }

    @Test func aServersWarningBeforeTheFeedIsPassedOver() throws {
        let feed = try read(
            "<br />\n<b>Warning</b>: x\n<?xml version='1.0'?><rss><item><title>One</title></item></rss>")
        #expect(feed.entries.map(\.title) == ["One"])
    }

    @Test func entitiesAreNeverExpanded() throws {
        let folder = Scratch()
        let path = try folder.write("private", "secret")
        let declarations = "<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'><!ENTITY f SYSTEM 'file://\(path)'>"
        let feed = try read("<!DOCTYPE rss [\(declarations)]><rss><item><title>&b; &f;</title></item></rss>")
        #expect(feed.entries.map(\.title) == ["&b; &f;"])
    }

    @Test func aFileThatIsCutShortGivesWhatItHasAndSaysSo() throws {
        let feed = try read("<rss><channel><item><title>One</title></item><item><title>Two</title></item><it")
        #expect(feed.entries.map(\.title) == ["One", "Two"])
        #expect(feed.damage?.hasPrefix("its XML is damaged at line 1") == true)
    }

    @Test(arguments: [
        ("<!DOCTYPE html><title>Sign in</title>", ParsedFeed.Failure.webPage), ("", .unreadable("it is empty")),
        (#"{"error":1}"#, .unreadable("it is JSON, but not a JSON Feed")),
        ("<?xml version='1.0'?><a/>", .unreadable("it is XML, but not a feed")),
    ])
    func whatIsNoFeedIsNamed(text: String, failure: ParsedFeed.Failure) {
        #expect(throws: failure) { try read(text) }
    }

    @Test(arguments: SeededRandom.seeds) func randomFilesGiveCleanEntriesOrAFailure(seed: Int) {
        var random = SeededRandom(seed)
        let pieces = [
            "<item>", "</item>", "<title>", "</title>", "<link href=", "<link>", "<pubDate>", "2026-", "Mar ",
            "<![CDATA[", "]]>",
            "&", "&#", "&#x1b;", "<!--", "<!DOCTYPE [", "<description>", "<br", ">", " xml:base=", "<outline xmlUrl=\"",
            "http://e.example/",
            #"{"title":"#, "},", "]}",
        ]
        for _ in 0..<500 {
            let text = random.pick(["<rss>", "<opml>", #"{"items":["#, ""]) + random.text(pieces, upTo: 50)
            let entries = (try? read(text))?.entries ?? []
            let lines = (try? SubscriptionList(Array(text.utf8)))?.subscriptions.map(\.line) ?? []
            let shown = entries.flatMap { [$0.title, $0.url ?? "", $0.author ?? ""] } + lines
            #expect(shown.joined().unicodeScalars.allSatisfy { !$0.isControl }, "\(text.debugDescription)")
        }
    }
}
