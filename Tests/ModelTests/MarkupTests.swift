import NewsbellModel
import Testing

struct MarkupTests {
    @Test func markupBecomesBlocks() {
        let document = Markup(
            html: "One <i>two</i>.<p>&gt; said<p><pre><code>  a\n    b\n</code></pre>See "
                + #"<a href="https:&#x2F;&#x2F;example.com&#x2F;long">https://example.com/lo...</a>"#
        ).document
        #expect(document.blocks.map(\.kind) == [.paragraph, .paragraph, .code, .paragraph])
        #expect(document.blocks.map(\.margins) == [[], [.quote], [], []])
        #expect(document.plainText == "One two.\n\n> said\n\n  a\n    b\n\nSee https://example.com/long")
        #expect(document.blocks[0].runs.map(\.style) == [.plain, .emphasis, .plain])
        #expect(document.links == ["https://example.com/long"])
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

    @Test func addressesAreLinksWhereverTheyStand() {
        let html = """
            Bare https:&#x2F;&#x2F;a.example&#x2F;1.<p>&gt; <i>https://b.example</i>\
            <pre><code>git clone https://c.example/x.git\n</code></pre>
            """
        #expect(
            Markup(html: html).document.links == [
                "https://a.example/1", "https://b.example", "https://c.example/x.git",
            ])
    }

    @Test func quotesListsAndStylesAreKept() {
        let html = """
            <blockquote><p>Why <code>&gt;1</code>?</p></blockquote><h2>Steps</h2>
            <ol start="3"><li><p><strong>Stop</strong></p><p>Really.</p></li><li>Look<ul><li><del>up</del></li></ul></li></ol>
            """
        #expect(
            Markup(html: html).document.markdown
                == "> Why `>1`?\n\n### Steps\n\n3. **Stop**\n\n   Really.\n\n4. Look\n   - ~~up~~")
    }

    @Test func aLabelThatIsPartOfItsAddressStays() {
        #expect(
            Markup(html: #"<a href="https://a.example/main.rs">main.rs</a>"#).plainText
                == "main.rs (https://a.example/main.rs)")
    }
}
