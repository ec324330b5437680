import FoundationEssentials
import NewsbellMarkup
import NewsbellModel
import NewsbellText

/// A formula of a page, ready to be written. It stands in the tree as an element of a name that no page can have.
struct FoundFormula {
    private static let elementName: String = "found formula"
    private static let unreadable: String = "[a formula that needs a browser]"

    /// Nil if the page gives the formula only as a drawing.
    private let tex: String?
    private let line: String
    /// Like `line`, with line breaks between the rows of a matrix.
    private let rows: String
    private let isDisplayed: Bool

    /// Parses the TeX first. Falls back on `structure`, in which the page's macros are expanded.
    init(tex source: String?, structure: @autoclosure () -> Formula? = nil, isDisplayed: Bool) {
        let source = source.map(Self.withoutWrapping)?.nonEmpty
        let parsed = source.flatMap(TeXParser.formula)
        let formula = parsed?.line == nil ? structure() : parsed
        tex = (source ?? formula?.tex)?.cleanedLine
        line = formula?.line?.cleanedBlock ?? tex.map { "$\($0)$" } ?? Self.unreadable
        rows = formula?.lines?.joined(separator: "\n").cleanedBlock ?? line
        self.isDisplayed = isDisplayed
    }

    init?(_ element: Element) {
        guard element.name == Self.elementName else { return nil }
        tex = element["tex"]
        line = element.text
        rows = element["rows"] ?? line
        isDisplayed = element["displayed"] != nil
    }

    var element: Element {
        let attributes = ["tex": tex, "rows": rows, "displayed": isDisplayed ? "" : nil].compactMapValues { $0 }
        return Element(name: Self.elementName, attributes: attributes, nodes: [.text(line)])
    }

    var run: Document.Run { Document.Run(line, style: tex.map { .formula(tex: $0) } ?? .emphasis) }

    /// Nil for a formula that belongs in its line.
    var blockRun: Document.Run? {
        guard let tex, isDisplayed || rows.contains("\n"), !rows.isEmpty else { return nil }
        return Document.Run(rows, style: .formula(tex: tex))
    }

    /// Wikipedia wraps each formula in a style. A comment ends with its line, and so has to go before lines are joined.
    private static func withoutWrapping(_ source: String) -> String {
        let text = (source.contains("\n") ? source.replacing(/(^|[^\\])%.*\n/) { $0.1 + " " } : source).trimmed
        let style = ["{\\displaystyle ", "{\\textstyle "].first { text.hasPrefix($0) && text.hasSuffix("}") }
        return style.map { text.dropFirst($0.count).dropLast().trimmed } ?? text
    }
}

extension Element {
    private static let verbatimNames: Set<String> = [
        "pre", "code", "kbd", "samp", "tt", "xmp", "script", "style", "textarea", "title", "svg",
    ]
    private static let sourceAttributes: [String] = ["data-math", "data-tex", "data-latex", "data-formula"]

    /// Replaces each formula, in whatever form the page has it, with a `FoundFormula`.
    func replaceFormulas() {
        let hasScripts = nodes.contains { $0.element?.isFormulaScript == true }
        nodes = Self.findingTeX(in: nodes).compactMap { node in
            guard let child = node.element, FoundFormula(child) == nil else { return node }
            // MathJax 2 leaves its drawing beside the script that has the source.
            if hasScripts, child.classNames.contains(where: { $0.hasPrefix("MathJax") }) { return nil }
            if let formula = child.formula { return .element(formula.element) }
            if !Self.verbatimNames.contains(child.name) { child.replaceFormulas() }
            return node
        }
    }

    /// A formula of several lines often has a `br` between them.
    private static func findingTeX(in nodes: [Node]) -> [Node] {
        let mayHaveTeX = nodes.contains { node in
            guard case .text(let text) = node else { return false }
            return text.utf8.contains { $0 == UInt8(ascii: "$") || $0 == UInt8(ascii: "\\") }
        }
        guard mayHaveTeX else { return nodes }
        let lineBreak: Character = "\u{2028}"
        var found: [Node] = []
        var rest = nodes[...]
        while !rest.isEmpty {
            let stretch = rest.prefix { $0.element.map { $0.name == "br" } ?? true }
            let text = stretch.map { if case .text(let text) = $0 { text } else { String(lineBreak) } }.joined()
            let pieces = TeXInText.pieces(of: text)?.flatMap { piece -> [Node] in
                switch piece {
                case .text(let text):
                    let lines = text.split(separator: lineBreak, omittingEmptySubsequences: false).map {
                        [Node.text(String($0))]
                    }
                    return Array(lines.joined(separator: [.element(Element(name: "br"))]))
                case .formula(let source, let isDisplayed):
                    return [.element(FoundFormula(tex: String(source), isDisplayed: isDisplayed).element)]
                }
            }
            found += (pieces ?? Array(stretch)) + rest.dropFirst(stretch.count).prefix(1)
            rest = rest.dropFirst(stretch.count + 1)
        }
        return found
    }

    private var isFormulaScript: Bool { name == "script" && self["type"]?.hasPrefix("math/tex") == true }

    private var formula: FoundFormula? {
        if isFormulaScript { return FoundFormula(tex: text, isDisplayed: self["type"]?.contains("display") == true) }
        if name == "img" { return pictureSource.map { FoundFormula(tex: $0, isDisplayed: false) } }
        if name == "x-equation" { return markdownFormula }
        let isMathML = name == "math" || name.hasSuffix(":math")
        guard isMathML || name == "mjx-container" || !attributes.isEmpty else { return nil }
        let classes = classNames
        let stated =
            Self.sourceAttributes.lazy.compactMap { self[$0] }.first { $0 != "true" && $0 != "false" } ?? substackSource
        let isDrawing =
            name == "mjx-container" || classes.contains { ["katex", "katex-display", "mwe-math-element"].contains($0) }
        guard isMathML || isDrawing || (stated != nil && firstDescendant(where: { $0.name == "p" }) == nil) else {
            return nil
        }

        let math = isMathML ? self : firstDescendant { $0.name == "math" }
        let annotation = math?.firstDescendant {
            $0.name == "annotation" && $0["encoding"]?.lowercased().contains("tex") == true
        }
        let source = stated ?? annotation?.text ?? math?["alttext"] ?? firstDescendant { $0.name == "img" }?["alt"]
        let drawing = firstDescendant { $0.classNames.contains("katex-html") }
        let isDisplayed =
            isBlock || math?["display"] == "block" || self["display"] == "true"
            || classes.contains { $0.hasSuffix("display") || $0 == "math-block" }
        return FoundFormula(
            tex: source, structure: math.flatMap(MathMLReader.formula) ?? drawing.flatMap(KaTeXReader.formula),
            isDisplayed: isDisplayed)
    }

    /// A picture of a formula has the source as its description.
    private var pictureSource: String? {
        guard let description = self["alt"]?.trimmed.nonEmpty else { return nil }
        let isLabelled =
            labelWords.contains { ["math", "latex", "tex"].contains($0) } || self["src"]?.contains("latex") == true
        let hasCommand = description.contains("\\") && TeXParser.formula(description) != nil
        let source =
            description.first == "$" && description.last == "$"
            ? description.trimmingPrefix { $0 == "$" }.prefix { $0 != "$" } : description[...]
        return hasCommand || (isLabelled && TeXInText.looksLikeTeX(source)) ? String(source) : nil
    }

    /// The Markdown parser takes all between two dollars for a formula, prices too.
    private var markdownFormula: FoundFormula? {
        guard self["type"] == "display" || (TeXInText.looksLikeTeX(text[...]) && text == text.trimmed) else {
            nodes = [.text("$")] + nodes + [.text("$")]
            return nil
        }
        return FoundFormula(tex: text, isDisplayed: self["type"] == "display")
    }

    private var substackSource: String? {
        guard let json = self["data-attrs"], json.contains("persistentExpression") else { return nil }
        struct Attributes: Decodable {
            let persistentExpression: String
        }
        return try? JSONDecoder().decode(Attributes.self, from: Data(json.utf8)).persistentExpression
    }
}
