import NewsbellMarkup
import NewsbellModel
import NewsbellText

/// Gives the footnotes and side notes of a page one form.
///
/// Each mark becomes an element of a name that no page can have, and each note gets its number as an attribute of such
/// a name. A note stays where it is. One that extraction then drops, or that stood inside a sentence, is added at the end.
struct Footnotes {
    private static let markName: String = "footnote mark"
    private static let numberAttribute: String = "footnote number"
    private static let backSigns: Set<String> = ["", "↩", "↩︎", "↩️", "↵", "⤴", "↑", "^", "⏎", "back", "return"]

    private var notes: [Int: Element] = [:]

    /// The number of the note that the element is the mark of.
    static func number(markedBy element: Element) -> Int? {
        element.name == markName ? Int(element.text) : nil
    }

    /// The number of the note that the element holds.
    static func number(of element: Element) -> Int? {
        element[numberAttribute].flatMap { Int($0) }
    }

    init(markingIn page: Element) {
        let outline = PageOutline(page)
        let pairs = FootnoteFinder(outline: outline).pairs
        let targets = Set(pairs.compactMap(\.target).map(ObjectIdentifier.init))
        var numbers: [ObjectIdentifier: Int] = [:]
        var marks: [ObjectIdentifier: Element] = [:]
        var highest = pairs.compactMap { Int($0.label) }.max() ?? 0
        for pair in pairs {
            let known = pair.target.flatMap { numbers[ObjectIdentifier($0)] }
            // The text may refer to a note by its number, so that is kept unless another note has it.
            let own = Int(pair.label).flatMap { notes[$0] == nil || pair.target == nil ? $0 : nil }
            highest += known == nil && own == nil ? 1 : 0
            let number = known ?? own ?? highest
            marks[ObjectIdentifier(pair.mark)] = Element(name: Self.markName, nodes: [.text(String(number))])
            guard known == nil, let target = pair.target else { continue }
            numbers[ObjectIdentifier(target)] = number
            let note = Self.note(at: target, among: targets, in: outline, isItsOwnMark: target === pair.mark)
            Self.removeLabel(pair.label, from: note)
            note.removeDescendants(where: Self.isLinkBack)
            note.attributes.append(Element.Attribute(name: Self.numberAttribute, value: String(number)))
            notes[number] = note
        }
        guard !marks.isEmpty else { return }
        ([page] + notes.values).forEach { Self.replace(marks, in: $0) }
    }

    /// Adds the notes that the document has marks for, and lacks.
    func addingMissingNotes(to document: Document, base: String) -> Document {
        var present = Set(document.blocks.compactMap(\.footnoteNumber))
        var missing: [Document.Block] = []
        var marked = document.blocks.flatMap(\.footnoteMarks)[...]
        while let number = marked.popFirst() {
            guard present.insert(number).inserted, let note = notes[number] else { continue }
            let blocks = DocumentWriter.document(of: [note], base: base).blocks
            missing += blocks
            marked += blocks.flatMap(\.footnoteMarks)
        }
        return Document(blocks: document.blocks + (missing.isEmpty ? [] : [Document.Block(kind: .rule)] + missing))
    }

    /// The element that holds all of a note. It is made here if the page has none.
    private static func note(
        at target: Element, among targets: Set<ObjectIdentifier>, in outline: PageOutline, isItsOwnMark: Bool
    ) -> Element {
        guard !target.isBlock, let place = outline[target] else { return target }
        if isItsOwnMark || (target.noteLabel == nil && target.textLength > 8 && !place.textBefore.isEmpty) {
            defer { target.nodes = [] }
            return Element(name: "div", nodes: target.nodes)
        }
        func startsNote(_ node: Element.Node) -> Bool {
            node.element.map { [$0] + $0.descendants { _ in true } }?.contains {
                targets.contains(ObjectIdentifier($0))
            } == true
        }
        // The note is a stretch of its block, if that has several, and else the block and the paragraphs that go on with it.
        let block = place.block
        let isShared = !place.textBefore.isEmpty || block.nodes.count(where: startsNote) > 1
        let isParagraph = block.name == "p" || block.name == "dt" || block.noteLabel != nil
        guard isShared || isParagraph, let parent = isShared ? block : outline[block]?.parent,
            let first = ([target] + outline.ancestors(of: target)).first(where: { outline[$0]?.parent === parent }),
            let start = parent.nodes.firstIndex(where: { $0.element === first })
        else { return block }
        let end = parent.nodes[(start + 1)...].firstIndex { node in
            startsNote(node)
                || node.element.map {
                    $0.headingLevel != nil
                        || ["hr", "div", "section", "footer"].contains($0.name) && block.noteLabel == nil
                } == true
        }
        let stretch = start..<(end ?? parent.nodes.count)
        // Unlike a `div`, an item is not taken for a box of links.
        let note = Element(name: "li", nodes: Array(parent.nodes[stretch]))
        parent.nodes.replaceSubrange(stretch, with: [.element(note)])
        return note
    }

    /// Returns false once the note's own text has begun.
    @discardableResult
    private static func removeLabel(_ label: String, from note: Element) -> Bool {
        for (index, node) in note.nodes.enumerated() {
            switch node {
            case .text(let text) where text.lengthWithoutSpaces > 0:
                let written = ["[\(label)]", "\(label).", "\(label))", "\(label):", "^", ".", ":"].first {
                    (text.trimmed + " ").hasPrefix($0 + " ")
                }
                written.map { note.nodes[index] = .text(String(text.drop(while: \.isWhitespace).dropFirst($0.count))) }
                return false
            case .element(let child) where child.noteLabel == label || child.labelWords.contains("backlink"):
                note.nodes[index] = .text("")
            case .element(let child):
                guard removeLabel(label, from: child) else { return false }
            case .text:
                break
            }
        }
        return true
    }

    private static func isLinkBack(_ element: Element) -> Bool {
        guard element.name == "a", element["href"]?.contains("#") == true, element.textLength < 20 else { return false }
        return backSigns.contains(element.text.cleanedLine.lowercased())
            && element.firstDescendant { $0.name == "img" && $0["alt"]?.contains("↩") != true } == nil
            || element.labelWords.contains { $0.hasPrefix("back") }
    }

    /// A side note has a label and a checkbox before it, which show and hide it in a browser.
    private static func replace(_ marks: [ObjectIdentifier: Element], in element: Element) {
        let hasMark = element.nodes.contains { $0.element.map { marks[ObjectIdentifier($0)] } != nil }
        element.nodes = element.nodes.compactMap { node in
            guard let child = node.element else { return node }
            if hasMark, child.name == "label", child.textLength < 5, child["for"] != nil {
                return marks[ObjectIdentifier(child)].map(Element.Node.element)
            }
            return marks[ObjectIdentifier(child)].map(Element.Node.element) ?? node
        }
        element.children.forEach { replace(marks, in: $0) }
    }
}
