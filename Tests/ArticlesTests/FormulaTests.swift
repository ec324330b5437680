import NewsbellArticles
import NewsbellModel
import Testing

@testable import TestSupport

struct FormulaTests {
    private func document(_ html: String) throws -> Document {
        try Document(html: html, base: "https://notes.example/")
    }

    private func text(ofTeX source: String) throws -> String {
        try document("<p>\\(" + source.replacing("&", with: "&amp;").replacing("<", with: "&lt;") + "\\)").plainText
    }

    @Test(arguments: [
        (#"x^2 + \alpha_i \le \sqrt n"#, "x² + αᵢ ≤ √n"), (#"\frac{a+b}{c}"#, "(a+b)/c"), (#"\frac{1}{2a}"#, "1/(2a)"),
        (#"\frac12 x"#, "(1/2)x"), (#"\frac{\frac{a}{b}}{c}"#, "(a/b)/c"), (#"a/\frac{b}{c}"#, "a/(b/c)"),
        (#"\frac{(a)(b)}{(c+d)}"#, "((a)(b))/(c+d)"), (#"\frac{\partial f}{\partial x} = -1"#, "∂f/∂x = −1"),
        (#"\sqrt[3]{8}"#, "∛8"), (#"2\sqrt[n]{x}"#, "2(ⁿ√x)"), (#"\sqrt{x^2}"#, "√(x²)"), (#"\sqrt{3}\gamma"#, "(√3)γ"),
        (#"e^{-kt}"#, "e⁻ᵏᵗ"), (#"e^{x^2}"#, "e^(x²)"), (#"x^23"#, "x²3"), (#"{x^2}^3"#, "(x²)³"), (#"x_b y"#, "x_b y"),
        (#"\left(\frac{a}{b}\right)^2"#, "(a/b)²"), (#"{\frac{a}{b}}^2"#, "(a/b)²"),
        (#"f'(x) \not= 90^\circ"#, "f′(x) ≠ 90°"),
        (#"\sum_{i=1}^{n} a_i"#, "∑ᵢ₌₁ⁿ aᵢ"), (#"\lim_{x \to 0} \sin x"#, "lim_(x→0) sin x"),
        (#"O(n \log n)"#, "O(n log n)"),
        (#"\mathbf{v} \in \mathbb{R}^n"#, "𝐯 ∈ ℝⁿ"), (#"\hat{x}"#, "x\u{302}"), (#"\binom{n}{k}"#, "(n choose k)"),
        (#"x \text{ if } x > 0"#, "x if x > 0"), (#"a \equiv b \pmod{n}"#, "a ≡ b (mod n)"),
        (#"A = \begin{pmatrix} 1 & 20 \\ 300 & 4 \end{pmatrix}^{-1}"#, "A = ⎛ 1    20 ⎞⁻¹\n    ⎝ 300  4  ⎠"),
        (#"\begin{aligned} x + y &= 1 \\ z &= 2 \end{aligned}"#, "x + y = 1\n    z = 2"),
    ])
    func texReadsAsUnicode(source: String, expected: String) throws {
        #expect(try text(ofTeX: source) == expected)
    }

    @Test(arguments: [
        #"\underbrace{a+b}_{c}"#, #"\myMacro{x}"#, #"2\frac{1}{2}"#, #"\hat{xy}"#, #"\overline{a+b}"#, #"{a \over b}"#,
        #"\frac{1}"#,
        #"x^"#, #"\left( x"#, #"\begin{array}{c|c} 1 & 2 \end{array}"#, #"\not\exists x"#, #"\mathbf{\mathbb{R}}"#,
    ])
    func whatUnicodeCannotSayStaysTeX(source: String) throws {
        #expect(try text(ofTeX: source) == "$\(source)$")
    }

    @Test(arguments: [
        "It costs $5 and sells for $10.", "From $5-$10, or 5$ to 6$.", "US$5/month or 50$ a year",
        "Set $HOME/$USER and $a=$b.",
        "Prices run from $$ to $$$.", "A tool that makes $1m (really)$", #"See \[citation needed\]."#,
        "We raised $2.5M; they want $x",
    ])
    func pricesAreNoFormulas(sentence: String) throws {
        #expect(try document("<p>" + sentence).blocks.map(\.runs) == [[Document.Run(sentence)]])
    }

    @Test(arguments: [
        (
            #"Let $x_1$ be the $n$th, in <code>$y^2$</code>."#, "Let x₁ be the nth, in $y^2$.",
            "Let $x_1$ be the $n$th, in `$y^2$`."
        ),
        ("So $$a^2<br>= b$$ holds.", "So\n\na² = b\n\nholds.", "So\n\n$$a^2 = b$$\n\nholds."),
        ("<math><mroot><mn>8</mn><mn>3</mn></mroot></math>", "∛8", #"$\sqrt[3]{8}$"#),
        (
            "<math><mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>2</mn></mtd></mtr><mtr><mtd><mn>3</mn></mtd><mtd><mn>4</mn></mtd></mtr></mtable></math>",
            "1  2\n3  4", #"$$\begin{matrix}1 & 2 \\ 3 & 4\end{matrix}$$"#
        ),
        ("<math><mover><mi>a</mi><mi>b</mi></mover></math>", #"$\overset{b}{a}$"#, #"$\overset{b}{a}$"#),
        (
            #"<math alttext="\R^2"><msup><mi mathvariant="double-struck">R</mi><mn>2</mn></msup></math>"#, "ℝ²",
            #"$\R^2$"#
        ),
        (
            #"<span class="katex"><span class="katex-html"><span><span>x</span><span class="msupsub"><span class="vlist-t vlist-t2"><span class="vlist"><span>i</span><span>2</span></span></span></span></span></span></span>"#,
            "xᵢ²", "$x_{i}^{2}$"
        ),
        (#"<span class="MathJax">garbled</span><script type="math/tex">\theta</script>"#, "θ", #"$\theta$"#),
        (#"<div data-attrs='{"persistentExpression":"y = 2x"}'></div>"#, "y = 2x", "$$y = 2x$$"),
        (#"<img class="latex" src="/f.png" alt="n^3">"#, "n³", "$n^3$"),
        (
            "<mjx-container><svg></svg></mjx-container>", "[a formula that needs a browser]",
            #"*\[a formula that needs a browser\]*"#
        ),
        (#"\(a &lt;img src=x&gt;\)"#, "a < imgsrc = x >", "$a < img src=x>$"),
        (
            "e<sup>-kt</sup>, 2<sup>2<sup>n</sup></sup>, H<sub>2</sub>O, 4<sup>th</sup>", "e⁻ᵏᵗ, 2^(2ⁿ), H₂O, 4th",
            "e⁻ᵏᵗ, 2^(2ⁿ), H₂O, 4th"
        ),
    ])
    func everyFormIsReadAndMarkdownKeepsTheTeX(html: String, text: String, markdown: String) throws {
        let document = try document(html)
        #expect(document.plainText == text)
        #expect(document.markdown == markdown)
    }

    @Test(arguments: SeededRandom.seeds) func anyTeXGivesCleanText(seed: Int) throws {
        var random = SeededRandom(seed)
        let pieces = [
            "{", "}", "^", "_", "\\\\", "&", "$", "$$", "\\(", "\\)", "x", "2", "\\frac", "\\sqrt[", "]", "\\left(",
            "\\right.", "\\begin{cases}", "\\end{cases}", "\\text{", "\\hat", "'",
        ]
        for _ in 1...300 {
            let text = try document("\\(" + random.text(pieces) + "\\)" + random.text(pieces)).markdown
            #expect(!text.unicodeScalars.contains { $0.isControl && $0 != "\n" })
        }
        #expect(
            try text(ofTeX: String(repeating: "{", count: 1400) + String(repeating: "}", count: 1400)).hasPrefix("${{"))
    }
}
