import CParsers

/// Makes elements of what libxml2 reports as it reads.
final class TreeBuilder {
    /// The code that walks a tree calls itself for each level.
    static let deepestNesting: Int = 1000
    static let mostElements: Int = 500_000
    private static let mostAttributes: Int = 1000
    private static let isLibraryThere: Bool = start_libxml2()

    let root: Element = Element(name: "")
    /// The names of the elements that hold nothing, even though the library waits for their end.
    var emptyNames: Set<String> = []
    /// The prefix that the elements of a namespace get, whatever the text calls it. The empty one is none.
    var prefixes: [String: String] = [:]
    /// Is offered each element as it closes, with those around it. One that it takes is left out of the tree.
    var take: (Element, _ ancestors: [Element]) -> Bool = { _, _ in false }
    /// In XML, the library leaves an `&` in an attribute as a reference.
    var isXML: Bool = false
    private(set) var firstFault: String?

    private var failure: ParseFailure?
    private var openElements: [Element] = []
    private var lastOpened: Element?
    private var elementCount: Int = 0
    /// The library gives a text in pieces.
    private var pendingText: [UInt8] = []

    init() throws(ParseFailure) {
        guard Self.isLibraryThere else { throw .libraryMissing(package: "libxml2") }
    }

    /// Whether the text ended before its elements did.
    var hasOpenElements: Bool { !openElements.isEmpty }

    /// Runs one of the library's parsers over the bytes.
    func read(
        _ bytes: [UInt8], with parse: (UnsafePointer<CChar>?, Int32, markup_handlers, UnsafeMutableRawPointer?) -> Bool
    ) throws(ParseFailure) {
        let hadRoom = bytes.withUnsafeBytes { buffer in
            let start = buffer.baseAddress?.assumingMemoryBound(to: CChar.self)
            // Unretained is safe, since the handlers run only during this call.
            return parse(start, Int32(clamping: buffer.count), Self.handlers, Unmanaged.passUnretained(self).toOpaque())
        }
        if let failure { throw failure }
        guard hadRoom else { throw .tooManyAttributes }
        flushText()
    }

    func closeAll() {
        while hasOpenElements {
            close("")
        }
    }

    private static var handlers: markup_handlers {
        markup_handlers(
            open: { owner, namespace, prefix, name in
                TreeBuilder.at(owner)?.open(namespace: namespace.text, prefix: prefix.text, name: name.text ?? "")
                    ?? false
            },
            attribute: { owner, prefix, name, value, length in
                let name = [prefix.text, name.text].compactMap { $0 }.joined(separator: ":")
                let value = String(decoding: UnsafeRawBufferPointer(start: value, count: Int(length)), as: UTF8.self)
                TreeBuilder.at(owner)?.addAttribute(name, value: value)
            },
            close: { owner, name in TreeBuilder.at(owner)?.close(name.text ?? "") },
            text: { owner, text, length in
                TreeBuilder.at(owner)?.pendingText += UnsafeRawBufferPointer(start: text, count: Int(length))
            },
            fault: { owner, message, line in
                guard let builder = TreeBuilder.at(owner), builder.firstFault == nil else { return }
                builder.firstFault = "line \(line): \((message.text ?? "").prefix { $0 != "\n" })"
            })
    }

    private static func at(_ owner: UnsafeMutableRawPointer?) -> TreeBuilder? {
        owner.map { Unmanaged<TreeBuilder>.fromOpaque($0).takeUnretainedValue() }
    }

    private var current: Element { openElements.last ?? root }

    /// Returns whether the parser may go on.
    private func open(namespace: String?, prefix writtenPrefix: String?, name: String) -> Bool {
        flushText()
        let prefix = namespace.flatMap { prefixes[$0] } ?? writtenPrefix ?? ""
        let element = Element(name: prefix.isEmpty ? name : prefix + ":" + name)
        current.nodes.append(.element(element))
        let hasMetTooManyAttributes = lastOpened?.attributes.count ?? 0 > Self.mostAttributes
        lastOpened = element
        elementCount += 1
        if !emptyNames.contains(name) {
            openElements.append(element)
        }

        if openElements.count > Self.deepestNesting {
            failure = .tooDeep
        } else if elementCount > Self.mostElements {
            failure = .tooManyElements
        } else if hasMetTooManyAttributes {
            failure = .tooManyAttributes
        }
        return failure == nil
    }

    private func addAttribute(_ name: String, value: String) {
        let hasReference = isXML && value.utf8.contains(UInt8(ascii: "&"))
        lastOpened?.attributes.append(
            Element.Attribute(name: name, value: hasReference ? value.replacing("&#38;", with: "&") : value))
    }

    private func close(_ name: String) {
        guard !emptyNames.contains(name) else { return }
        flushText()
        guard let element = openElements.popLast() else { return }
        current.textLength += element.textLength
        if take(element, openElements) {
            current.nodes.removeLast()
            elementCount -= 1 + element.descendants { _ in true }.count
        }
    }

    private func flushText() {
        guard !pendingText.isEmpty else { return }
        current.nodes.append(.text(String(decoding: pendingText, as: UTF8.self)))
        current.textLength += pendingText.count { $0 > 0x20 }
        pendingText.removeAll(keepingCapacity: true)
    }
}

extension UnsafePointer<CChar>? {
    fileprivate var text: String? { map { String(cString: $0) } }
}
