/// Repairs the common mistakes of real feeds, at which libxml2 would drop text or stop.
///
/// The mistakes are text before the declaration, control characters, a bare `&` or `<`, HTML entities, unescaped
/// or missing quotes in an attribute, and unescaped tags in a title. Any other entity becomes plain text, so that none
/// is ever expanded.
struct XMLMender {
    private static let longestTitle: Int = 1000

    private var rest: ArraySlice<UInt8>
    private var output: [UInt8] = []
    private var entities: EntityDecoder = EntityDecoder()

    static func mended(_ bytes: [UInt8]) -> [UInt8] {
        // A server may print a warning, in HTML, before the declaration.
        let declaration = bytes.prefix(4000).firstRange(of: "<?xml ".utf8)?.lowerBound
        let isInText = bytes.prefix(declaration ?? 0).firstRange(of: "<![CDATA[".utf8) != nil
        var mender = XMLMender(rest: bytes[(isInText ? 0 : declaration ?? 0)...].drop { $0 != UInt8(ascii: "<") })
        mender.output.reserveCapacity(bytes.count + bytes.count / 8)
        while !mender.rest.isEmpty {
            mender.copyText(upTo: UInt8(ascii: "<"))
            mender.copyMarkup()
        }
        mender.output.removeAll { $0 < 0x20 && $0 != 0x09 && $0 != 0x0A && $0 != 0x0D }
        return mender.output
    }

    private mutating func copyText(upTo end: UInt8) {
        while true {
            let stop =
                rest.firstIndex { $0 == end || $0 == UInt8(ascii: "&") || $0 == UInt8(ascii: "<") } ?? rest.endIndex
            copy(upTo: stop)
            guard let byte = rest.first, byte != end else { return }
            rest = rest.dropFirst()
            let entity = byte == UInt8(ascii: "&") ? entities.takeEntity(from: &rest) : nil
            output += entity?.asNumericEntities ?? Array("&#\(byte);".utf8)
        }
    }

    /// Expects `rest` to be empty or to start with `<`.
    private mutating func copyMarkup() {
        guard let second = rest.dropFirst().first else { return copy(upTo: rest.endIndex) }
        if rest.starts(with: "<![CDATA[".utf8) {
            copy(through: "]]>")
        } else if rest.starts(with: "<!--".utf8) {
            copy(through: "-->")
        } else if "/?!".utf8.contains(second) {
            copy(through: ">")
        } else if second.isLetterOrDigit && second > UInt8(ascii: "9") || second >= 0x80 || second == UInt8(ascii: "_")
        {
            let isTitle = rest.starts(with: "<title>".utf8)
            copyTag()
            if isTitle { copyTitle() }
        } else {
            escapeBracket()
        }
    }

    /// A tag in a title is text, as in `The <dialog> element`.
    private mutating func copyTitle() {
        var line = rest.prefix(Self.longestTitle)
        guard let first = line.firstIndex(of: UInt8(ascii: "<")), !line[first...].starts(with: "</title>".utf8),
            !line[first...].starts(with: "<!".utf8), let end = line.firstRange(of: "</title>".utf8)
        else { return }
        line = line[..<end.lowerBound]
        // The end tag belongs to a later title if this one was never closed.
        guard line.firstRange(of: "<title".utf8) == nil else { return }
        while rest.startIndex < line.endIndex {
            copyText(upTo: UInt8(ascii: "<"))
            guard rest.startIndex < line.endIndex else { return }
            escapeBracket()
        }
    }

    private mutating func escapeBracket() {
        rest = rest.dropFirst()
        output += "&#60;".utf8
    }

    private mutating func copyTag() {
        let name = rest.dropFirst().prefix(4).prefix(while: \.isLetterOrDigit)
        while let stop = rest.firstIndex(where: { $0 == UInt8(ascii: ">") || $0 == UInt8(ascii: "=") }) {
            copy(upTo: stop)
            guard rest.popFirst() == UInt8(ascii: "=") else { return endTag(named: name) }
            output.append(UInt8(ascii: "="))
            rest = rest.drop { $0 <= 0x20 }
            if let quote = rest.first, quote == UInt8(ascii: "\"") || quote == UInt8(ascii: "'") {
                rest = rest.dropFirst()
                copyValue(inside: quote)
            } else {
                let value = rest.prefix { $0 > 0x20 && $0 != UInt8(ascii: ">") }
                output += "\"\(String(decoding: value, as: UTF8.self).escapingMarkup)\"".utf8
                rest = rest[value.endIndex...]
            }
        }
        copy(upTo: rest.endIndex)
    }

    /// HTML that was pasted into a feed does not close its line breaks and pictures.
    private mutating func endTag(named name: ArraySlice<UInt8>) {
        let isEmptyInHTML =
            name.elementsEqual("br".utf8) || name.elementsEqual("hr".utf8) || name.elementsEqual("img".utf8)
        if isEmptyInHTML, output.last != UInt8(ascii: "/"), !rest.starts(with: Array("</".utf8) + name) {
            output.append(UInt8(ascii: "/"))
        }
        output.append(UInt8(ascii: ">"))
    }

    private mutating func copyValue(inside quote: UInt8) {
        output.append(quote)
        while true {
            copyText(upTo: quote)
            // The quotes of a link that was pasted into the value look just like those of further attributes.
            let isInHTML = output.suffix(12).elementsEqual("&#60;a href=".utf8)
            rest = rest.dropFirst()
            if isInHTML, let end = rest.prefix(1000).firstRange(of: "</a>".utf8)?.upperBound {
                output +=
                    String(decoding: [quote] + rest[..<end], as: UTF8.self).escapingMarkup.replacing("'", with: "&#39;")
                    .utf8
                rest = rest[end...]
            } else if isAtEndOfValue {
                return output.append(quote)
            } else {
                output += "&#\(quote);".utf8
            }
        }
    }

    /// A quote ends a value only if the tag's end or another attribute follows.
    private var isAtEndOfValue: Bool {
        let next = rest.drop { $0 <= 0x20 }
        guard let first = next.first, first != UInt8(ascii: ">"), !next.starts(with: "/>".utf8) else { return true }
        let name = next.prefix(100).prefix { $0.isLetterOrDigit || ":-_.".utf8.contains($0) }
        return !name.isEmpty && next[name.endIndex...].first { $0 > 0x20 } == UInt8(ascii: "=")
    }

    private mutating func copy(through end: String) {
        let marker = Array(end.utf8)
        var position = rest.startIndex
        while let close = rest[position...].firstIndex(of: UInt8(ascii: ">")) {
            position = close + 1
            if rest[..<position].suffix(marker.count).elementsEqual(marker) { return copy(upTo: position) }
        }
        copy(upTo: rest.endIndex)
    }

    private mutating func copy(upTo end: Int) {
        output += rest[..<end]
        rest = rest[end...]
    }
}
