/// An element of a page or a feed. The text is raw, and must be cleaned before it is shown.
package final class Element {
    package enum Node {
        case text(String)
        case element(Element)

        package var element: Element? {
            guard case .element(let element) = self else { return nil }
            return element
        }
    }

    package struct Attribute {
        package let name: String
        package let value: String

        package init(name: String, value: String) {
            self.name = name
            self.value = value
        }
    }

    package let name: String
    package var attributes: [Attribute] = []
    package var nodes: [Node] = []
    /// The number of non-space bytes inside the element when it was parsed. Much cheaper than `text`.
    package internal(set) var textLength: Int = 0

    init(emptyNamed name: String) {
        self.name = name
    }

    /// For an element that takes the place of others.
    package convenience init(name: String, attributes: [String: String] = [:], nodes: [Node] = []) {
        self.init(emptyNamed: name)
        self.attributes = attributes.map(Attribute.init)
        self.nodes = nodes
        textLength = text.utf8.count { $0 > 0x20 }
    }

    package subscript(attribute: String) -> String? {
        attributes.first { $0.name == attribute }?.value
    }

    package var children: [Element] { nodes.compactMap(\.element) }

    /// The text of the element and all its descendants.
    package var text: String {
        var text = ""
        appendText(to: &text)
        return text
    }

    package func child(_ name: String) -> Element? {
        for case .element(let child) in nodes where child.name == name {
            return child
        }
        return nil
    }

    /// In document order.
    package func descendants(where isWanted: (Element) -> Bool) -> [Element] {
        var found: [Element] = []
        appendDescendants(to: &found, where: isWanted)
        return found
    }

    package func firstDescendant(where isWanted: (Element) -> Bool) -> Element? {
        for case .element(let child) in nodes {
            if let found = isWanted(child) ? child : child.firstDescendant(where: isWanted) {
                return found
            }
        }
        return nil
    }

    package func removeDescendants(where isUnwanted: (Element) -> Bool) {
        nodes.removeAll { node in
            guard case .element(let child) = node else { return false }
            return isUnwanted(child)
        }
        for case .element(let child) in nodes {
            child.removeDescendants(where: isUnwanted)
        }
    }

    private func appendText(to text: inout String) {
        for node in nodes {
            switch node {
            case .text(let piece): text += piece
            case .element(let child): child.appendText(to: &text)
            }
        }
    }

    private func appendDescendants(to found: inout [Element], where isWanted: (Element) -> Bool) {
        for case .element(let child) in nodes {
            if isWanted(child) {
                found.append(child)
            }
            child.appendDescendants(to: &found, where: isWanted)
        }
    }
}
