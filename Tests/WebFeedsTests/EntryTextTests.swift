import NewsbellArticles
import NewsbellModel
import NewsbellWebFeeds
import Testing

@testable import TestSupport

/// What is read of an entry, and whether its page is needed.
struct EntryTextTests {
    static let long = String(repeating: "The tide came in, and went out again. ", count: 30)
    static let link = "<title>One</title><link>https://pages.example/posts/one/</link>"

    func entries(_ items: String...) throws -> [ParsedEntry] {
        let namespaces = #"xmlns:m="http://search.yahoo.com/mrss/" xmlns:a="http://www.w3.org/2005/Atom""#
        let xml = "<rss \(namespaces)><channel>\(items.map { "<item>\($0)</item>" }.joined())</channel></rss>"
        return try ParsedFeed.reading(Array(xml.utf8), from: "https://tides.example/feed").entries
    }

    func ownText(of entry: ParsedEntry) throws -> OwnText {
        var story = Story(id: .item(1), title: entry.title)
        story.media = entry.media
        return try #require(OwnText(entry.text, of: story))
    }

    @Test(arguments: [
        ("<description>00:00 Hello\n03:10 Tides</description>", "00:00 Hello  \n03:10 Tides"),
        (
            "<description>If $a&lt;b$ and $c&gt;d$, or x&lt;y and y&gt;z</description>",
            #"If $a< b$ and $c>d$, or x\<y and y>z"#
        ),
        ("<description>One&lt;br&gt;two\nthree</description>", "One  \ntwo three"),
        ("<description>&lt;a href='../two'>Two&lt;/a></description>", "[Two](https://pages.example/posts/two)"),
        ("<description xml:base='/x/'>&lt;a href='b'>B&lt;/a></description>", "[B](https://tides.example/x/b)"),
        ("<a:content type='text/html' mode='base64'>PGI+TG93PC9iPg==</a:content>", "**Low**"),
        ("<a:content type='image/png'>//79</a:content><a:summary>A chart</a:summary>", "A chart"),
        ("<body xmlns='http://www.w3.org/1999/xhtml'><p>Low <i>water</i></p></body>", "Low *water*"),
        ("<description> </description><m:group><m:description>a &lt; b</m:description></m:group>", #"a \< b"#),
        (
            "<m:content url='/a' medium='image'><m:description>Gulls</m:description></m:content>",
            "![Gulls](https://tides.example/a)"
        ),
        ("<enclosure url='/a.pdf' type='application/pdf'/>", "[Attached file](https://tides.example/a.pdf)"),
    ])
    func theTextIsReadInEveryForm(fields: String, markdown: String) throws {
        #expect(try entries(Self.link + fields).first?.text?.fullDocument.markdown == markdown)
    }

    @Test(arguments: [
        (link + "<description>\(long)</description>", true),
        (link + "<description>We talk.</description><enclosure url='/1.mp3'/>", true),
        (link + "<enclosure url='/1' type='video/mp4'/>", true),
        (link + "<content:encoded>Back next week.</content:encoded>", true),
        (link + "<description>&lt;img src='/strip.png' title='A joke'></description>", true),
        ("<link>https://social.example/1</link><description>First light on the water.</description>", true),
        (link + "<description>How the harbour got its clock, and why it was wrong.</description>", false),
        (
            link
                + "<description>&lt;img src='/t.png'>How the harbour got its clock, and why it was wrong.</description>",
            false
        ),
        (link + "<content:encoded>\(long) [&amp;hellip;]</content:encoded>", false),
        (link + "<content:encoded>&lt;p>\(long)&lt;p>&lt;a href='.'>Continue reading&lt;/a></content:encoded>", false),
        (
            link
                + "<content:encoded>by &lt;a href='/u'>oxbow&lt;/a> &lt;a href='/c'>[comments]&lt;/a></content:encoded>",
            false
        ),
    ])
    func onlyATeaserNeedsItsPage(fields: String, isWhole: Bool) throws {
        #expect(try ownText(of: #require(entries(fields).first)).isWhole == isWhole)
    }

    @Test func entriesThatShareALinkHaveNoPageOfTheirOwn() throws {
        let entries = try entries(
            Self.link + "<description>Neap.</description>", Self.link + "<description>Spring.</description>")
        #expect(try entries.map { try ownText(of: $0).isWhole } == [true, true])
    }

    @Test(arguments: [
        ("<enclosure url='/1.MP3?x=1'/><itunes:duration>1:02:03</itunes:duration>", "audio/mpeg", "audio 1 h 2 min"),
        ("<m:content url='/1' medium='video' duration='45'/>", "video/*", "video 45 s"),
        ("<a:link rel='enclosure' href='/1' type='audio/ogg; codecs=opus'/>", "audio/ogg", "audio"),
        (
            "<enclosure url='/1.m4a' type='application/octet-stream'/><itunes:duration>1e99</itunes:duration>",
            "audio/mp4", "audio"
        ),
        ("<m:group><m:content url='/v' type='application/x-shockwave-flash'/></m:group>", "video/*", "video"),
    ])
    func aRecordingHasItsKindAndLength(fields: String, type: String, summary: String) throws {
        let media = try #require(entries(Self.link + fields).first?.media)
        #expect(media.type == type)
        #expect(media.summary == summary)
    }

    @Test(arguments: [
        ("<author>oxbow &lt;o@tides.example></author>", "oxbow"), ("<author>o@tides.example (oxbow)</author>", "oxbow"),
        ("<author><name>oxbow</name></author>", "oxbow"), ("<author/><itunes:author>oxbow</itunes:author>", "oxbow"),
        ("<dc:creator>oxbow</dc:creator><dc:creator>eddy</dc:creator>", "oxbow, eddy"),
        ("<m:credit>oxbow</m:credit>", "oxbow"),
    ])
    func theAuthorIsReadInEveryForm(fields: String, author: String) throws {
        #expect(try entries(Self.link + fields).first?.author == author)
    }

    @Test(arguments: [
        "<title>The &lt;dialog&gt; element</title>", "<title>The <dialog> element</title>",
        "<title><![CDATA[The <em><dialog></em> element]]></title>",
        "<a:title type='html'>The &lt;dialog> element</a:title>",
        "<a:title type='html'>The &lt;code>&amp;lt;dialog&amp;gt;&lt;/code> element</a:title>",
    ])
    func aTagThatATitleIsAboutIsKept(title: String) throws {
        #expect(try entries(title, Self.link).map(\.title) == ["The <dialog> element", "One"])
    }

    @Test func theOriginalLinkAndTheCommentsAreTaken() throws {
        let fields = "<feedburner:origLink>https://own.example/1</feedburner:origLink><comments>/talk/1</comments>"
        let entry = try #require(entries(Self.link + fields).first)
        #expect(entry.url == "https://own.example/1")
        #expect(entry.commentsURL == "https://tides.example/talk/1")
    }

    @Test func anEmptyFieldOfAJSONFeedCountsAsMissing() throws {
        let json = """
            {"author":{"name":"oxbow"},"items":[{"id":"","title":" ","url":"","external_url":"https://a.example/",
            "content_html":"","content_text":"Low water","authors":[{"name":""}],
            "attachments":[{"url":"/1.mp3","mime_type":"","duration_in_seconds":90.5}]}]}
            """
        let entry = try #require(ParsedFeed.reading(Array(json.utf8), from: "https://tides.example/").entries.first)
        #expect([entry.title, entry.url, entry.author] == ["Low water", "https://a.example/", "oxbow"])
        #expect(entry.media == Media(url: "https://tides.example/1.mp3", type: "audio/mpeg", seconds: 90))
    }
}
