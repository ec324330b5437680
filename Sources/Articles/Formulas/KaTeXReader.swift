import NewsbellMarkup
import NewsbellText

/// Reads the HTML that KaTeX draws, for a page that has left out the source. What is stacked there is written from the
/// bottom up, so its plain text would say something else.
enum KaTeXReader {
    private static let alphabets: [Substring: MathAlphabet] = [
        "mathbf": .bold, "boldsymbol": .bold, "mathcal": .script, "mathscr": .script, "mathfrak": .fraktur,
        "mathbb": .doubleStruck,
    ]

    /// Nil if anything but scripts, fractions and square roots is stacked or drawn.
    static func formula(_ html: Element) -> Formula? {
        try? read(html, depth: 0)
    }

    private static func read(_ element: Element, depth: Int) throws(Unfaithful) -> Formula {
        let classes = element.classNames
        guard depth < 3 * Formula.deepestNesting, element.name != "svg", !classes.contains("vlist-t"),
            !classes.contains("root")
        else { throw Unfaithful() }
        if classes.contains("mfrac") {
            let levels = try levels(in: element, depth: depth)
            guard levels.count == 2, element.firstDescendant(where: { $0.classNames.contains("frac-line") }) != nil
            else { throw Unfaithful() }
            return .fraction(levels[1], levels[0])
        }
        if classes.contains("sqrt"), element.children.count == 1 {
            return .root(Formula(row: try levels(in: element, depth: depth)), index: nil)
        }
        var items: [Formula] = []
        for node in element.nodes {
            switch node {
            case .text(let text):
                let symbol = text.drawable.cleanedLine
                let alphabet = classes.lazy.compactMap { alphabets[$0] }.first
                items += symbol.isEmpty ? [] : [Formula(alphabet?.applied(to: symbol) ?? symbol)]
            case .element(let child) where child.classNames.contains("msupsub"):
                items = [try scripts(child, on: Formula(row: items), depth: depth)]
            case .element(let child):
                items.append(try read(child, depth: depth + 1))
            }
        }
        return Formula(row: items)
    }

    /// Only a stack that reaches below the line has the class `vlist-t2`.
    private static func scripts(_ element: Element, on base: Formula, depth: Int) throws(Unfaithful) -> Formula {
        let levels = try levels(in: element, depth: depth)
        let hasLower = element.children.first?.classNames.contains("vlist-t2") == true
        guard levels.count == 1 || (levels.count == 2 && hasLower) else { throw Unfaithful() }
        return .scripts(
            base, lower: hasLower ? levels.first : nil, upper: hasLower && levels.count == 1 ? nil : levels.last)
    }

    /// The parts of a stack that have text, from the bottom up.
    private static func levels(in element: Element, depth: Int) throws(Unfaithful) -> [Formula] {
        let stack = element.firstDescendant { $0.classNames.contains("vlist") }
        return try (stack?.children ?? []).filter { $0.textLength > 0 }.map { level throws(Unfaithful) in
            try read(level, depth: depth + 1)
        }
    }
}
