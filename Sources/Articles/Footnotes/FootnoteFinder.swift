import NewsbellMarkup
import NewsbellText

/// Pairs the footnote marks of a page with their notes.
struct FootnoteFinder {
    struct Pair {
        let mark: Element
        /// The number or sign that the page shows.
        let label: String
        /// Where the note starts. Nil if the page lacks it, as an excerpt may.
        let target: Element?
    }

    private static let noteWords: Set<String> = [
        "fn", "fnref", "footnote", "footnotes", "footref", "ftn", "ftnt", "note", "notes", "noteref", "endnote",
        "endnotes", "sidenote",
    ]
    private static let inlineNoteWords: Set<String> = ["sidenote", "marginnote", "footnote"]
    /// A longer target is a section that the text refers to.
    private static let longestNote: Int = 6000

    private let outline: PageOutline
    private(set) var pairs: [Pair] = []
    /// The marks and the inline notes that have been found. Nothing inside them is a mark again.
    private var taken: Set<ObjectIdentifier> = []

    init(outline: PageOutline) {
        self.outline = outline
        var unlinked: [Pair] = []
        for element in outline.elements where !element.isBlock && outline[element]?.textBefore.isEmpty == false {
            guard let pair = pair(at: element), !outline.ancestors(of: element).prefix(6).contains(where: isTaken)
            else { continue }
            taken.insert(ObjectIdentifier(element))
            if pair.target == nil { unlinked.append(pair) } else { pairs.append(pair) }
        }
        let targets = Set(pairs.compactMap(\.target).map(ObjectIdentifier.init))
        // An inline note is its own mark. That pair is dropped if another mark links to the note, or it would show
        // twice.
        let linked = Set(pairs.filter { $0.mark !== $0.target }.compactMap(\.target).map(ObjectIdentifier.init))
        pairs.removeAll { $0.mark === $0.target && linked.contains(ObjectIdentifier($0.mark)) }
        pairs += pairingByNumber(unlinked.filter { !targets.contains(ObjectIdentifier($0.mark)) })
        pairs.sort { outline.isBefore($0.mark, $1.mark) }
    }

    private func isTaken(_ element: Element) -> Bool {
        taken.contains(ObjectIdentifier(element))
    }

    private func pair(at element: Element) -> Pair? {
        guard let label = element.noteLabel else {
            let isNote =
                element.name != "a" && element.labelWords.contains(where: Self.inlineNoteWords.contains)
                && element.textLength > 8
            return isNote
                ? Pair(
                    mark: element, label: element.firstDescendant { $0.noteLabel != nil }?.noteLabel ?? "",
                    target: element) : nil
        }
        let parts = [element] + element.descendants { _ in true }
        let link = parts.first { $0.name == "a" && $0["href"] != nil }
        let names = parts.flatMap(\.attributes).compactMap { attribute -> String? in
            if attribute.name == "href" {
                return attribute.value.firstIndex(of: "#").map {
                    String(attribute.value[$0...].dropFirst()).percentDecoded
                }
            }
            return attribute.name.hasPrefix("data-") || attribute.name == "aria-controls" ? attribute.value : nil
        }
        let target = names.lazy.compactMap { outline.element(named: $0, after: element) }.first
        let isRaised = parts.contains { $0.shift == .up }
        let words = parts.flatMap { $0.labelWords + ($0["role"]?.labelWords ?? []) } + names.flatMap(\.labelWords)
        let isCalledNote = words.contains(where: Self.noteWords.contains)
        if let target {
            let isMarked = isRaised || isCalledNote || element.text.contains("[") || Int(label) == nil
            return isMarked && isNote(target) ? Pair(mark: element, label: label, target: target) : nil
        }
        // A link back from a note leads to an earlier place, and one to another page is an ordinary link.
        guard Int(label) != nil,
            link.map({ $0["href"]?.contains("#") == true && isCalledNote }) ?? (element.name == "sup"),
            !words.contains(where: { $0.hasPrefix("back") })
        else { return nil }
        return Pair(mark: element, label: label, target: nil)
    }

    private func isNote(_ target: Element) -> Bool {
        let block = target.isBlock ? target : outline[target]?.block
        let isNoteBlock = block?.headingLevel == nil && !["table", "figure", "section"].contains(block?.name)
        return target.textLength < Self.longestNote
            && (isNoteBlock || block?.labelWords.contains(where: Self.noteWords.contains) == true)
    }

    /// For marks that are not linked. They must count up from 1, so that an exponent is not taken for one.
    private func pairingByNumber(_ marks: [Pair]) -> [Pair] {
        guard !marks.isEmpty else { return [] }
        let notes = numberedNotes()
        var found: [Pair] = []
        for pair in marks {
            let isLink = pair.mark.name == "a" || pair.mark.firstDescendant { $0.name == "a" } != nil
            let wordBefore =
                outline[pair.mark]?.textBefore.reversed().prefix(4).prefix { $0.isLetter || $0.isNumber || $0 == ")" }
                ?? []
            let mayBeExponent = (1...2).contains(wordBefore.count) || wordBefore.first == ")"
            let note = notes[pair.label].flatMap { outline.isBefore(pair.mark, $0) ? $0 : nil }
            guard isLink || (note != nil && !mayBeExponent && Int(pair.label) == found.count + 1) else { continue }
            found.append(Pair(mark: pair.mark, label: pair.label, target: note))
        }
        return found
    }

    /// The paragraphs that start with a raised or bold number, and the items of lists that are set apart as notes.
    private func numberedNotes() -> [String: Element] {
        var notes: [String: Element] = [:]
        for element in outline.elements {
            if element.name == "ol", isListOfNotes(element) {
                var numbering = ListNumbering(element)
                element.children.forEach { notes[String(numbering.marker(for: $0).dropLast())] = $0 }
            } else if ["sup", "strong", "b", "a"].contains(element.name), let place = outline[element],
                place.textBefore.isEmpty,
                place.block.headingLevel == nil, !["td", "th"].contains(place.block.name),
                let label = element.noteLabel,
                place.block.textLength > element.textLength
            {
                notes[label] = element
            }
        }
        return notes
    }

    private func isListOfNotes(_ list: Element) -> Bool {
        let siblings = outline[list]?.parent.children ?? []
        let heading =
            siblings.prefix { $0 !== list }.last.flatMap { $0.textLength < 20 ? $0.text.labelWords : nil } ?? []
        let around = [list] + outline.ancestors(of: list).prefix(2)
        return around.contains { $0.name == "aside" }
            || (heading + around.flatMap(\.labelWords)).contains(where: Self.noteWords.contains)
    }
}

extension Element {
    /// The number or the sign, if the element's text is no more than a footnote's label, such as `[12]` or `†`.
    var noteLabel: String? {
        guard (1...8).contains(textLength) else { return nil }
        let label = text.filter { !$0.isWhitespace && !"[]().:".contains($0) }
        let isNumber = label.count <= 3 && label.allSatisfy { $0.isASCII && $0.isNumber }
        return !label.isEmpty && (isNumber || label.allSatisfy("*†‡§".contains)) ? label : nil
    }
}
