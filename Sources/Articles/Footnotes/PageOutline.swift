import NewsbellMarkup
import NewsbellText

/// Where each element of a page stands, since an element itself knows only what is inside it.
struct PageOutline {
    struct Place {
        let parent: Element
        /// The nearest block around the element.
        let block: Element
        /// The element's index in document order.
        let index: Int
        /// The last text before the element in its block. Empty at the block's start.
        let textBefore: String
    }

    /// In document order. What is inside code is left out.
    private(set) var elements: [Element] = []
    private var places: [ObjectIdentifier: Place] = [:]
    /// By `id` or by an anchor's `name`. Some generators give two elements one id.
    private var named: [String: [Element]] = [:]

    init(_ page: Element) {
        var textBefore = ""
        add(contentOf: page, block: page, textBefore: &textBefore)
    }

    subscript(element: Element) -> Place? { places[ObjectIdentifier(element)] }

    func element(named name: String, after other: Element) -> Element? {
        named[name]?.first { isBefore(other, $0) }
    }

    func isBefore(_ first: Element, _ second: Element) -> Bool {
        (self[first]?.index ?? .max) < (self[second]?.index ?? .min)
    }

    /// Nearest first.
    func ancestors(of element: Element) -> some Sequence<Element> {
        sequence(first: element) { self[$0]?.parent }.dropFirst()
    }

    private mutating func add(contentOf element: Element, block: Element, textBefore: inout String) {
        for node in element.nodes {
            switch node {
            case .text(let text):
                textBefore = text.lengthWithoutSpaces > 0 ? text : textBefore
            case .element(let child):
                places[ObjectIdentifier(child)] = Place(
                    parent: element, block: block, index: elements.count, textBefore: textBefore)
                elements.append(child)
                if let name = child["id"] ?? (child.name == "a" ? child["name"] : nil),
                    named[name, default: []].count < 4
                {
                    named[name, default: []].append(child)
                }
                guard child.name != "pre", !child.isNonText else { continue }
                if child.isBlock { textBefore = "" }
                add(contentOf: child, block: child.isBlock ? child : block, textBefore: &textBefore)
            }
        }
    }
}
