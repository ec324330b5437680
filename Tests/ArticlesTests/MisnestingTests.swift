import NewsbellModel
import Testing

@testable import NewsbellArticles
@testable import TestSupport

struct MisnestingTests {
    func markdown(_ html: String) throws -> String {
        try Document(html: html, base: "https://e.example/").markdown
    }

    @Test(arguments: [
        (
            "<a href=x><h2>a</h2><table><td>b</table></a>c",
            "## [a](https://e.example/x)\n\n[b](https://e.example/x)\n\nc"
        ),
        ("<b><p>a</p><p>b</p></b>c", "**a**\n\n**b**\n\nc"),
        ("<span><p>a</span> b</p>c", "a b\n\nc"),
        ("<h2><p>a</p></h2>b", "## a\n\nb"),
        ("<h2>a</h3>b", "## a\n\nb"),
        ("<blockquote><div>a</blockquote>b", "> a\n\nb"),
        ("<ol><li><b>a<li><div>b<li>c</ol>d", "1. **a**\n2. b\n3. c\n\nd"),
        ("<ol><li>a</li><ul><li>b</ul><li>c</ol>", "1. a\n- b\n2. c"),
        ("<pre>a<ul><li>b  c</ul></pre>", "```\na\nb  c\n```"),
        ("<head><title>t</title><article>a</article>", "a"),
        ("<body><div>a</body></html>b</div>c", "ab\n\nc"),
        ("<p>a</br>b</p>c</p>d", "a  \nb\n\nc\n\nd"),
        ("<p>a<svg><path d=1><p>b", "a\n\nb"),
        ("<table>a<form><td>b<td>c</tr><p>d<tr><td>e</table>", "a\n\nd\n\n|  |  |\n| --- | --- |\n| b | c |\n| e |"),
    ])
    func textStaysWhereABrowserPutsIt(html: String, expected: String) throws {
        #expect(try markdown(html) == expected)
    }

    @Test(arguments: [
        "<script></div>x = '</p>'</script>", "<script><!-- write('<script>x</script>') --></script>",
        "<SCRIPT>x</scripts>x</Script >", "<template><p>x</div>x</template>", "<textarea></div>x</textarea>",
        "<svg><title>x</title><foreignObject><div>x</div></foreignObject></svg>", "<iframe></div>x</iframe>",
        "<iframe/>",
        "<!-->", "<!-- x > x --!>", "<![if x]>", "<?x x?>", "</ x>", "<span @click='x > x' :x=\"x>x\"></span>",
    ])
    func markupNeverShowsAsText(markup: String) throws {
        #expect(try markdown("<div>a\(markup)b</div>") == "ab")
    }

    @Test(arguments: SeededRandom.seeds) func tagSoupKeepsEveryWord(seed: Int) throws {
        var random = SeededRandom(seed)
        let names = [
            "a", "b", "span", "p", "div", "section", "h2", "ul", "ol", "li", "dl", "dd", "pre", "table", "tr", "td",
            "th",
            "tbody", "caption", "form", "body", "html", "head", "br", "blockquote", "figcaption", "noscript",
        ]
        for _ in 0..<200 {
            let words = (0..<30).map { "w\($0)w" }
            let html = words.map { random.pick(["<", "<", "</"]) + random.pick(names) + ">" + $0 }.joined()
            let text = try Document(html: html, base: "").plainText
            #expect(words.filter { !text.contains($0) } == [], "\(html)")
        }
    }
}
