import CLibXML2

/// Runs one of libxml2's two streaming parsers, and passes its events to a `TreeBuilder`.
///
/// The unsafe pointers in the handlers belong to libxml2, and are valid only during each call.
enum SAXParser {
    case html, xml

    /// libxml2 compares each attribute of a tag with all earlier ones, which takes hours for a million. Real
    /// documents have a few kilobytes of distinct names.
    private static let nameBytesLimit: Int = 64 << 10
    /// Older versions of libxml2 must be initialised once before several threads use them.
    private static let initialization: Void = xmlInitParser()

    func parse(_ utf8: [UInt8], into builder: TreeBuilder) throws(ParseFailure) {
        Self.initialization
        guard let context = self == .html ? htmlNewParserCtxt() : xmlNewParserCtxt() else { throw .outOfMemory }
        defer { xmlFreeParserCtxt(context) }
        xmlDictSetLimit(context.pointee.dict, Self.nameBytesLimit)
        // Unretained is safe because the handlers run only during this call.
        context.pointee._private = Unmanaged.passUnretained(builder).toOpaque()
        context.pointee.sax.pointee = self == .html ? Self.htmlHandlers : Self.xmlHandlers

        let document = utf8.withUnsafeBytes { buffer in
            let start = buffer.baseAddress?.assumingMemoryBound(to: CChar.self)
            let count = Int32(clamping: buffer.count)
            return switch self {
            case .html: htmlCtxtReadMemory(context, start, count, nil, "UTF-8", Self.htmlOptions)
            case .xml: xmlCtxtReadMemory(context, start, count, nil, nil, Self.xmlOptions)
            }
        }
        // libxml2 builds a document of its own only for input that declares entities.
        xmlFreeDoc(document)
        try builder.finish()
        guard xmlDictGetUsage(context.pointee.dict) <= Self.nameBytesLimit else { throw .tooManyAttributes }
    }

    private static var htmlOptions: Int32 {
        let options = [
            HTML_PARSE_RECOVER, HTML_PARSE_NONET, HTML_PARSE_IGNORE_ENC, HTML_PARSE_NOERROR, HTML_PARSE_NOWARNING,
            HTML_PARSE_NOIMPLIED,
        ]
        return Int32(options.reduce(XML_PARSE_HUGE.rawValue) { $0 | $1.rawValue })
    }

    private static var xmlOptions: Int32 {
        Int32(XML_PARSE_RECOVER.rawValue | XML_PARSE_NONET.rawValue | XML_PARSE_IGNORE_ENC.rawValue)
    }

    private static var textHandlers: xmlSAXHandler {
        var handlers = xmlSAXHandler()
        handlers.characters = { context, text, count in
            builder(of: context)?.addText(UnsafeBufferPointer(start: text, count: Int(count)))
        }
        handlers.ignorableWhitespace = handlers.characters
        handlers.cdataBlock = handlers.characters
        return handlers
    }

    private static var htmlHandlers: xmlSAXHandler {
        var handlers = textHandlers
        handlers.startElement = { context, name, attributes in
            let bareName = string(name)?.dropFirst(HTMLMender.namePrefix.count) ?? ""
            guard let builder = openElement(String(bareName), in: context) else { return }
            // Names and values alternate, up to a null name.
            var next = attributes
            while let pair = next, let name = string(pair[0]) {
                builder.addAttribute(name, value: string(pair[1]) ?? "")
                next = pair + 2
            }
        }
        handlers.endElement = { context, _ in builder(of: context)?.close() }
        return handlers
    }

    /// Entities and the document type have no handler, so nothing that a file names is ever loaded.
    private static var xmlHandlers: xmlSAXHandler {
        var handlers = textHandlers
        handlers.initialized = XML_SAX2_MAGIC
        handlers.startElementNs = { context, name, prefix, namespace, _, _, count, defaultedCount, attributes in
            let builder = openElement(
                string(name) ?? "", namespace: string(namespace), prefix: string(prefix), in: context)
            guard let builder, let attributes else { return }
            for index in stride(from: 0, to: Int(count - defaultedCount), by: 1) {
                addXMLAttribute(attributes + 5 * index, to: builder)
            }
        }
        handlers.endElementNs = { context, _, _, _ in builder(of: context)?.close() }
        // The type of `error` is left to inference because libxml2 2.12 made the pointer const.
        handlers.serror = { context, error in
            guard let error = error?.pointee, error.level == XML_ERR_FATAL, let message = error.message else { return }
            builder(of: context)?.noteError(String(cString: message), line: Int(error.line))
        }
        return handlers
    }
}

// The handlers are C function pointers, which cannot capture `Self`, so their helpers are free functions.

private func builder(of context: UnsafeMutableRawPointer?) -> TreeBuilder? {
    let pointer = context?.assumingMemoryBound(to: xmlParserCtxt.self).pointee._private
    return pointer.map { Unmanaged<TreeBuilder>.fromOpaque($0).takeUnretainedValue() }
}

/// Stops the parser and returns nil if the element exceeds one of the builder's limits.
private func openElement(
    _ name: String, namespace: String? = nil, prefix: String? = nil, in context: UnsafeMutableRawPointer?
) -> TreeBuilder? {
    guard let builder = builder(of: context), builder.open(name, namespace: namespace, prefix: prefix) else {
        xmlStopParser(context?.assumingMemoryBound(to: xmlParserCtxt.self))
        return nil
    }
    return builder
}

/// The five fields are the name, the prefix, the namespace, and the start and end of the value.
private func addXMLAttribute(_ fields: UnsafePointer<UnsafePointer<xmlChar>?>, to builder: TreeBuilder) {
    guard let start = fields[3], let end = fields[4] else { return }
    let name = [string(fields[1]), string(fields[0])].compactMap { $0 }.joined(separator: ":")
    let bytes = UnsafeBufferPointer(start: start, count: end - start)
    let value = String(decoding: bytes, as: UTF8.self)
    // libxml2 decodes every reference in a value except the one for `&`.
    builder.addAttribute(name, value: bytes.contains(UInt8(ascii: "&")) ? value.replacing("&#38;", with: "&") : value)
}

private func string(_ text: UnsafePointer<xmlChar>?) -> String? {
    text.map { String(cString: $0) }
}
