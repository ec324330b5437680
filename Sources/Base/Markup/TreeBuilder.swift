/// Builds a tree of elements from the events of a `SAXParser`.
final class TreeBuilder {
    /// The code that walks a tree is recursive, so depth costs stack.
    static let depthLimit: Int = 1000
    static let elementLimit: Int = 500_000
    static let attributeLimit: Int = 1000

    let root: Element = Element(emptyNamed: "")
    /// The prefix to give the elements of each namespace, in place of the document's own. An empty one means none.
    var prefixes: [String: String] = [:]
    /// Called as each element closes. Returning true removes the element from the tree.
    var take: (Element, _ ancestors: [Element]) -> Bool = { _, _ in false }
    private(set) var firstError: String?

    private var failure: ParseFailure?
    private var openElements: [Element] = []
    private var lastOpened: Element?
    private var elementCount: Int = 0
    /// libxml2 delivers a text node in pieces.
    private var pendingText: [UInt8] = []

    var hasOpenElements: Bool { !openElements.isEmpty }

    private var current: Element { openElements.last ?? root }

    /// Returns false once the document exceeds a limit.
    func open(_ name: String, namespace: String?, prefix writtenPrefix: String?) -> Bool {
        flushText()
        let prefix = namespace.flatMap { prefixes[$0] } ?? writtenPrefix ?? ""
        let element = Element(emptyNamed: prefix.isEmpty ? name : prefix + ":" + name)
        current.nodes.append(.element(element))
        let previousAttributeCount = lastOpened?.attributes.count ?? 0
        lastOpened = element
        elementCount += 1
        openElements.append(element)

        if openElements.count > Self.depthLimit {
            failure = .tooDeep
        } else if elementCount > Self.elementLimit {
            failure = .tooManyElements
        } else if previousAttributeCount > Self.attributeLimit {
            failure = .tooManyAttributes
        }
        return failure == nil
    }

    func addAttribute(_ name: String, value: String) {
        lastOpened?.attributes.append(Element.Attribute(name: name, value: value))
    }

    func addText(_ utf8: UnsafeBufferPointer<UInt8>) {
        pendingText += utf8
    }

    func close() {
        flushText()
        guard let element = openElements.popLast() else { return }
        current.textLength += element.textLength
        if take(element, openElements) {
            current.nodes.removeLast()
            elementCount -= 1 + element.descendants { _ in true }.count
        }
    }

    func closeAll() {
        while hasOpenElements {
            close()
        }
    }

    func noteError(_ message: String, line: Int) {
        firstError = firstError ?? "line \(line): \(message.prefix { $0 != "\n" })"
    }

    func finish() throws(ParseFailure) {
        if let failure { throw failure }
        flushText()
    }

    private func flushText() {
        guard !pendingText.isEmpty else { return }
        current.nodes.append(.text(String(decoding: pendingText, as: UTF8.self)))
        current.textLength += pendingText.count { $0 > 0x20 }
        pendingText.removeAll(keepingCapacity: true)
    }
}
