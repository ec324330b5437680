import NewsbellModel
import NewsbellText
import Testing

@testable import NewsbellArticles
@testable import TestSupport

struct ExtractionTests {
    static let first = "The harbour clock gained four seconds a day, which nobody minded until the ferry left early."
    static let second = "We compared it with the time signal each noon for a month, and wrote the difference down."
    static let body = "<p>\(first)</p><p>\(second)</p>"
    static let aside = String(repeating: "Words that stand around the article and are no part of it at all. ", count: 5)

    func article(_ html: String) throws -> Article {
        try Article(extractingFrom: html, url: "https://tides.example/notes/clock")
    }

    /// Extracts `html` from between two paragraphs of an article, and returns it as Markdown.
    func markdown(_ html: String) throws -> String {
        let whole = try article("<article><p>\(Self.first)</p>\(html)<p>\(Self.second)</p></article>").document
        return Document(blocks: whole.blocks.dropFirst().dropLast()).markdown
    }

    @Test(arguments: [
        "<nav><a href='/'>Home</a></nav><div>%</div><footer><p>@</p></footer>",
        "<div class='cookie-notice'><p>@</p></div><div aria-hidden='true'><div>%<p hidden>x</p></div></div>",
        "<article>%<div class='shareBar'>Share it</div></article><div id='comments'><p>@</p><p>@</p></div>",
        "<div class='has-sidebar'><div>%</div><aside><p>@</p></aside></div>",
        "<main>%<p>Read more: <a href='/other'>Another piece about the tides</a></p></main><div><p>Bye</p></div>",
        "<div>%<h3>Related</h3><ul><li><a href='/a'>One</a><li><a href='/b'>Two</a></ul></div>",
        "<div>%<p>Advertisement</p><script>var a = '<p>@</p>'</script><p>© 2026 Tides</p></div>",
        "<table><tr><td><a href='/'>Home</a></td><td>%</td></tr></table>",
    ])
    func whatSurroundsTheTextIsLeftOut(layout: String) throws {
        let html = layout.replacing("%", with: Self.body).replacing("@", with: Self.aside)
        #expect(try article(html).document.plainText == Self.first + "\n\n" + Self.second)
    }

    @Test func aLongTextBehindANoticeIsStillTheArticle() throws {
        let body = String(repeating: Self.body, count: 5)
        let html = "<div role='dialog'><p>\(Self.aside)\(Self.aside)</p></div><main aria-hidden='true'>\(body)</main>"
        #expect(try article(html).document.blocks.count == 10)
    }

    @Test func everySectionOfAManualIsKept() throws {
        let long = String(repeating: Self.body, count: 10)
        let html =
            "<div><section><h2>Use</h2>\(long)</section><section id='sharing'><h2>Sharing</h2><p>\(Self.first) Last.</p></section></div>"
        #expect(try article(html).document.plainText.hasSuffix("Sharing\n\n\(Self.first) Last."))
    }

    @Test func titleAuthorAndDateAreFactsAndNotText() throws {
        let article = try article(
            """
            <title>The clock | Tides</title>
            <script type="application/ld+json">
            {"@graph":[{"headline":"The clock","author":[{"name":"oxbow"}],"datePublished":"2026-03-05"}]}</script>
            <article><h1>The clock</h1><p>By oxbow</p>\(Self.body)</article>
            """)
        #expect(article.title == "The clock")
        #expect(article.author == "oxbow")
        #expect(article.time == 1_772_668_800)
        #expect(article.document.plainText.hasPrefix(Self.first))
    }

    @Test(arguments: [
        ("<p>2019<span style='vertical-align: super'>1</span>, H<span class=subscript>2</span>O", "2019¹, H₂O"),
        ("<pre><span class=filename>a.rs</span><code>fn a() {}</code></pre>", "```\nfn a() {}\n```"),
        ("<pre><span>$ </span><code>ls</code></pre>", "```\n$ ls\n```"),
        (
            "<p>10<sup>6</sup> of H<sub>2</sub>O on the 4<sup>th</sup> is <del>free</del> x<sup>n</sup>",
            "10⁶ of H₂O on the 4th is ~~free~~ xⁿ"
        ),
        (
            "<p>So <math><mfrac><mi>a</mi><mi>b</mi></mfrac></math> is <script type='math/tex'>c</script>",
            "So $\\frac{a}{b}$ is $c$"
        ),
        (
            "<table><tr><th>a<th>b<tr><td rowspan=2>1<td class=date>2<tr><td>3</table>",
            "| a | b |\n| --- | --- |\n| 1 | 2 |\n|  | 3 |"
        ),
        ("<dl><dt id='print'>print()<dd>Writes.</dl>", "**print()**\n\n  Writes."),
        (
            "<aside>By the way.</aside><p>Now click <button>Save</button> and wait.",
            "By the way.\n\nNow click Save and wait."
        ),
        ("<ul><li><input type=checkbox disabled checked>done</ul>", "- ☑ done"),
        ("<h3>A <em>step</em></h3>", "### A *step*"),
        ("<ol start=3><li>one<ul><li>inner</ul><li><p>two<p>more</ol>", "3. one\n   - inner\n4. two\n\n   more"),
        ("<blockquote><p>said<br>twice</blockquote>", "> said  \n> twice"),
        (
            "<p>See <a href='../b?x=(1)'>the <b>notes</b></a>, or <a href='#top'>above</a>.",
            "See [the notes](https://tides.example/b?x=%281%29), or above."
        ),
        ("<p>Do not <a href='javascript:go()'>run this</a> one.", "Do not run this one."),
        ("<table><tr><th>a<th>b<tr><td>1|2<td><code>x</code></table>", "| a | b |\n| --- | --- |\n| 1\\|2 | `x` |"),
        (
            "<figure><img data-src='p.png' src='data:,' alt='Boat'><figcaption>At noon</figure>",
            "![Boat](https://tides.example/notes/p.png)\n\n*At noon*"
        ),
        (
            "<p># not [a](heading) *here* &lt;b&gt;&mldr;&amp;mldr;",
            "\\# not \\[a\\](heading) \\*here\\* \\<b>…\\&mldr;"
        ),
        ("<p>safe&#27;[2J\u{1B}]0;x\u{07}\u{202E}!", "safe\\[2J\\]0;x!"),
        ("<p>Sources:</p><ul><li><a href='/a'>One</a></ul>", "Sources:\n\n- [One](https://tides.example/a)"),
    ])
    func structureIsKept(html: String, expected: String) throws {
        #expect(try markdown(html) == expected)
    }

    @Test(arguments: [
        "<pre>if a:\n    b()</pre>",
        "<div class='code-toolbar'><button>Copy</button><pre><code><span class='comment'>if a:</span>\n    b()\n</code></pre></div>",
        "<table class='highlight'><tr><td><pre>1\n2</pre></td><td><pre>if a:\n    b()</pre></td></tr></table>",
        "<table><tr><td>1</td><td class='blob-code'>if a:</td></tr><tr><td>2</td><td class='blob-code'>    b()</td></tr></table>",
        "<pre><div class='line'><span class='line-number'>1</span>if a:</div><div class='line'>&nbsp; &nbsp; b()</div></pre>",
        "<pre>if a:<br>    b()</pre>",
        "<pre><span style='user-select:none'>1</span>if a:\n<span style='user-select:none'>2</span>    b()</pre>",
    ])
    func codeKeepsItsSpacingAndLosesItsNumbers(html: String) throws {
        #expect(try markdown(html) == "```\nif a:\n    b()\n```")
    }

    @Test(arguments: [
        "No. It works.", "Update, March 2024: this is now fixed in version two",
        "Follow the money, and you will see why.",
        "This site no longer uses cookies.", "It took just a moment to read the full changelog.",
    ])
    func anAuthorsShortSentenceIsNeverTakenForSomethingElse(sentence: String) throws {
        #expect(try article("<article><p>\(sentence)</article><script></script>").document.plainText == sentence)
        let around = try article("<article><p>\(sentence)\(Self.body)<p>\(sentence)</article>")
        #expect(around.document.blocks.count == 4)
    }

    @Test(arguments: [
        ("<pre><code class='hljs language-Swift'>%</code></pre>", "swift"),
        ("<pre class='prettyprint lang-c++'>%</pre>", "c++"),
        ("<pre><code data-lang='go'>%</code></pre>", "go"),
        ("<div class='highlight highlight-source-shell'><pre>%</pre></div>", "shell"),
        ("<div class='highlight-python notranslate'><div class='highlight'><pre>%</pre></div></div>", "python"),
        ("<pre class='sourceCode haskell'>%</pre>", "haskell"),
        ("<pre class='brush: js; gutter: false'>%</pre>", "js"),
        ("<pre><code class='language-rust,ignore'>%</code></pre>", "rust"),
        ("<table><tr><td><pre>1</pre><td><pre><code class='language-c'>%</code></pre></table>", "c"),
        ("<pre class='language-plaintext'>%</pre>", ""), ("<pre class='highlight-wide'>%</pre>", ""),
        ("<pre data-lang='--help'>%</pre>", ""), ("<pre data-lang='a`b'>%</pre>", ""),
        ("<pre data-lang='a/../b'>%</pre>", ""), ("<pre data-lang='a&#10;b'>%</pre>", ""),
        ("<pre data-lang='abcdefghijklmnopqrstuvwxyz'>%</pre>", ""),
    ])
    func codeCarriesTheLanguageThatThePageNames(html: String, language: String) throws {
        #expect(try markdown(html.replacing("%", with: "f()")) == "```\(language)\nf()\n```")
    }

    @Test func theLanguageOfTheProseIsNotThatOfItsCode() throws {
        let blocks = try article("<div class='lang-en'>\(Self.body)<pre>f()</pre></div>").document.blocks
        #expect(blocks.map(\.language) == [nil, nil, nil])
    }

    @Test func aMarkdownFenceKeepsItsLanguage() throws {
        let source = "```swift\nf()\n```\n\n```\ng()\n```"
        #expect(try Article(markdown: source, url: "https://tides.example/a.md").document.markdown == source)
    }

    @Test func codeCannotEndItsOwnFence() throws {
        #expect(try markdown("<pre>```\n# x</pre>") == "````\n```\n# x\n````")
    }

    @Test(arguments: [
        (
            "<div id='root'></div><script src='app.js'></script><noscript>Please enable JavaScript.</noscript>",
            ArticleFailure.needsScripts
        ),
        (
            "<nav><a href='/'>Home</a></nav><footer><p>Tides is a company that is registered in a harbour town, and has been for years.</p></footer><script></script>",
            .needsScripts
        ),
        ("<meta property='og:type' content='video.other'><p>\(first)</p>", .notText("a video")),
        ("<article><p>\(first)</p><div class='paywall'>Subscribe to continue reading.</div></article>", .paywall),
        ("<div><p>We use cookies to improve this site and to measure how it is used by you.</p></div>", .cookieWall),
        ("<h1>Just a moment...</h1><p>Checking your browser before you go on.</p>", .botCheck),
        ("<ul><li><a href='/a'>News</a><li><a href='/b'>Sport</a><li><a href='/c'>Weather</a></ul>", .noText),
        ("", .noText),
    ])
    func aPageWithoutAnArticleSaysWhy(html: String, failure: ArticleFailure) {
        #expect(throws: failure) { try article(html) }
    }

    @Test func deepNestingIsReadUpToTheLimitAndRefusedPastIt() throws {
        func page(depth: Int) -> String { String(repeating: "<div>", count: depth) + Self.body }
        #expect(try article(page(depth: 990)).document.blocks.count == 2)
        #expect(throws: ArticleFailure.unreadable("it is nested more than 1000 levels deep")) {
            try article(page(depth: 100_000))
        }
    }

    @Test func aHeadingLosesItsEditLink() throws {
        let html = #"<h2>Tides<span>[<a href="https://a.example/e">ändern</a>]</span></h2><p>They turn.</p>"#
        #expect(try markdown(html) == "## Tides\n\nThey turn.")
    }

    @Test(arguments: [2000, 200_000]) func anEndlessTagIsRefused(attributes: Int) {
        let tag = "<div " + (0..<attributes).map { "a\($0)=1" }.joined(separator: " ") + ">"
        #expect(throws: ArticleFailure.unreadable("it has too many attributes")) { try article(tag + Self.body) }
    }

    @Test(arguments: SeededRandom.seeds) func randomMarkupNeverLosesTheArticleOrLeaksAControl(seed: Int) throws {
        var random = SeededRandom(seed)
        let pieces = [
            "<p>", "<pre>", "</pre>", "<ol start=99999999999999999999>", "<li>", "<table>", "<tr>", "<td colspan=-4>",
            "<th>", "<a href=", "<img src=x ", ">", "<h1>", "<blockquote>", "<br>", "&#27;", "&x;", "<!--", "</div>",
            Self.first,
        ]
        for _ in 0..<300 {
            let noise = random.text(pieces, upTo: 60)
            let article = try article("<article>" + String(repeating: Self.body, count: 5) + noise)
            let text = article.document.markdown + (article.title ?? "")
            #expect(text.contains(Self.second), "\(noise.debugDescription)")
            #expect(
                text.unicodeScalars.allSatisfy { $0 == "\n" || $0 == "\t" || !$0.isControl }, "\(text.debugDescription)"
            )
        }
    }
}
