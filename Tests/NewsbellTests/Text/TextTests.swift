import Feeds
import Screens
import Testing
import Text

struct TextTests {
    @Test(arguments: [
        ("Q&amp;A", "Q&A"), ("AT&T", "AT&T"), ("Vec<T>", "Vec<T>"), ("&amp;lt;", "&lt;"), ("100%s", "100%s"),
        ("\\func", "\\func"),
        ("&#x2F;&#39;&eacute;", "/'é"), ("&#xD800;&#99999999999;&nope;", "&#xD800;&#99999999999;&nope;"),
        ("a&#27;[2J\u{07}\u{9B}\u{202E}b", "a[2Jb"), (" two\r\n\tlines ", "two lines"),
    ])
    func titlesAreDecodedOnceAndCleaned(raw: String, shown: String) {
        #expect(raw.decodingEntities.cleanedLine == shown)
    }

    @Test(arguments: [("日本", 4), ("e\u{301}", 1), ("👍🏽", 2), ("שלום", 4), ("a\u{AD}b", 2), ("1\u{FE0F}\u{20E3}", 1)])
    func widthsAreInCells(text: String, cells: Int) {
        #expect(text.cellWidth == cells)
        #expect(text.drawable.cellWidth == cells)
    }

    @Test(arguments: [40, 41]) func wideCharactersAreNeverSplit(width: Int) {
        #expect(String(repeating: "日", count: 60).wrapped(to: width).map(\.cellWidth) == [40, 40, 40])
    }

    @Test func wrappingPrefersSpaces() {
        #expect("one two three abcdefghijkl".wrapped(to: 7) == ["one two", "three", "abcdefg", "hijkl"])
    }

    @Test func markupBecomesBlocks() {
        let markup = Markup(
            html: "One <i>two</i>.<p>&gt; said<p><pre><code>  a\n    b\n</code></pre>See "
                + #"<a href="https:&#x2F;&#x2F;example.com&#x2F;long">https://example.com/lo...</a>"#)
        #expect(markup.blocks.map(\.kind) == [.paragraph, .quote, .code, .paragraph])
        #expect(markup.plainText == "One two.\n\n> said\n\n  a\n    b\n\nSee https://example.com/long")
        #expect(markup.blocks[0].runs.map(\.style) == [.plain, .italic, .plain])
        #expect(markup.links == ["https://example.com/long"])
    }

    @Test(arguments: [
        ("<i>open", "open"), ("Vec<T> and a <b and c> d", "Vec<T> and a <b and c> d"),
        ("cut <a href=\"x", "cut <a href=\"x"),
        ("<a href=\"https://e.example\">the docs", "the docs (https://e.example)"),
        ("<p>one</p><p>two</p>", "one\n\ntwo"),
    ])
    func brokenMarkupStaysReadable(html: String, text: String) {
        #expect(Markup(html: html).plainText == text)
    }

    @Test(arguments: SeededRandom.seeds) func randomMarkupIsSafeAndLosesNoWord(seed: Int) {
        var random = SeededRandom(seed)
        let tags = [
            "<p>", "<i>", "</i>", "<pre><code>", "</pre>", "<a href=\"https://e.example/\">", "</a>", "<x>", "&gt;",
            "&#27;", "&", " <",
        ]
        for _ in 0..<200 {
            let html = (0..<5).map { random.text(tags, upTo: 8) + " <p> keep\($0) " }.joined()
            // No character is ever split, and the widest of these takes three cells, after a quote's two.
            let width = random.number(5...60)
            let lines = Markup(html: html).lines(width: width)
            #expect(
                lines.allSatisfy { $0.width <= width && !$0.text.unicodeScalars.contains(where: \.isControl) },
                "\(html.debugDescription)")
            let letters = String(
                decoding: lines.map(\.text).joined().utf8.filter { (48...122).contains($0) && $0 != 62 }, as: UTF8.self)
            #expect((0..<5).allSatisfy { letters.contains("keep\($0)") }, "\(html.debugDescription)")
        }
    }

    @Test(arguments: SeededRandom.seeds) func randomTextWrapsWhole(seed: Int) {
        var random = SeededRandom(seed)
        for _ in 0..<300 {
            let (text, width) = (random.text(["long", " a "]).cleanedLine, random.number(4...30))
            let lines = text.wrapped(to: width)
            #expect(lines.allSatisfy { $0.cellWidth <= width || $0.count == 1 })
            #expect(lines.joined().utf8.filter { $0 != 32 } == text.utf8.filter { $0 != 32 })
        }
    }

    @Test func onlyHTTPAddressesAreWebAddresses() {
        #expect(WebAddress("HTTPS://user@WWW.Example.com:8080/a b")?.site == "example.com")
        #expect(
            ["file:///etc/hosts", "javascript:alert(1)", "-x", "http://", "http://a\nb"].compactMap(WebAddress.init)
                .isEmpty)
    }
}
