/// Finds where a page's tags, comments and scripts end, by the rules of HTML5.
///
/// libxml2 ends a tag inside an attribute such as `@click="a > b"`, and a script at some end tags in its strings.
struct TagScanner {
    struct Tag {
        /// In lower case.
        let name: String
        let isEnd: Bool
        var closesItself: Bool = false
        /// Each attribute that libxml2 can read, after a space.
        var attributes: [UInt8] = []
    }

    /// libxml2 cuts a longer name, and reads the rest as an attribute.
    private static let longestName: Int = 90

    private var rest: ArraySlice<UInt8>

    init(_ bytes: [UInt8]) {
        rest = bytes[...]
    }

    var isAtEnd: Bool { rest.isEmpty }

    /// Consumes the text before the next tag or comment.
    mutating func takeText() -> ArraySlice<UInt8> {
        var end = rest.startIndex
        while let sign = rest[end...].firstIndex(of: .lessThan) {
            let next = rest[sign...].dropFirst().first ?? 0
            if next.isLetter || "/!?".utf8.contains(next) { return take(upTo: sign) }
            end = sign + 1
        }
        return take(upTo: rest.endIndex)
    }

    /// Consumes the markup that follows a text. Nil for a comment, a declaration, or a tag that never ends.
    mutating func takeTag() throws(ParseFailure) -> Tag? {
        guard skip("<") else { return nil }
        if skip("!--") {
            skipComment()
            return nil
        }
        let isEnd = skip("/")
        guard rest.first?.isLetter == true else {
            rest = rest.drop { $0 != .greaterThan }.dropFirst()
            return nil
        }
        let written = take { !$0.endsName }.prefix(Self.longestName)
        let name = written.map { $0.isNamePart ? $0.lowercased : UInt8(ascii: "_") }
        var tag = Tag(name: String(decoding: name, as: UTF8.self), isEnd: isEnd)

        for _ in 0...TreeBuilder.attributeLimit {
            tag.closesItself = take { $0.isSpace || $0 == .slash }.last == .slash
            if skip(">") { return tag }
            if isAtEnd { return nil }
            takeAttribute(into: &tag.attributes)
        }
        throw .tooManyAttributes
    }

    /// Consumes the content of an element such as `script`, in which only its own end tag is markup.
    mutating func takeRawText(of name: String) -> ArraySlice<UInt8> {
        // Old scripts hide in a comment, and may write a whole script element from there.
        var isInComment = false
        var isInWrittenScript = false
        for index in rest.indices where rest[index] == .lessThan || rest[index] == .greaterThan {
            let following = rest[index...].dropFirst()
            if rest[index] == .greaterThan {
                isInComment = isInComment && !rest[..<index].suffix(2).elementsEqual("--".utf8)
            } else if following.first == .slash, following.dropFirst().starts(withName: name) {
                guard isInComment, isInWrittenScript else { return take(upTo: index) }
                isInWrittenScript = false
            } else if isInComment {
                isInWrittenScript = isInWrittenScript || following.starts(withName: name)
            } else if name == "script", following.starts(with: "!--".utf8) {
                isInComment = true
                isInWrittenScript = false
            }
        }
        return take(upTo: rest.endIndex)
    }

    private mutating func takeAttribute(into attributes: inout [UInt8]) {
        let nameEnd = rest.dropFirst().firstIndex { $0.endsName || $0 == UInt8(ascii: "=") }
        let name = take(upTo: nameEnd ?? rest.endIndex)
        _ = take(while: \.isSpace)
        let value = skip("=") ? takeValue() : []
        guard name.first?.isLetter == true, name.count <= Self.longestName, name.allSatisfy(\.isNamePart) else {
            return
        }
        attributes.append(UInt8(ascii: " "))
        attributes += name
        if !value.isEmpty {
            attributes.append(UInt8(ascii: "="))
            attributes += value
        }
    }

    /// The value keeps its quotes.
    private mutating func takeValue() -> ArraySlice<UInt8> {
        _ = take(while: \.isSpace)
        guard let quote = rest.first, "\"'".utf8.contains(quote) else {
            return take { !$0.isSpace && $0 != .greaterThan }
        }
        return take(upTo: rest.dropFirst().firstIndex(of: quote).map { $0 + 1 } ?? rest.endIndex)
    }

    private mutating func skipComment() {
        if skip(">") || skip("->") { return }
        while !isAtEnd, !skip("-->"), !skip("--!>") {
            rest = rest.dropFirst().drop { $0 != UInt8(ascii: "-") }
        }
    }

    private mutating func skip(_ text: String) -> Bool {
        guard rest.starts(with: text.utf8) else { return false }
        rest = rest.dropFirst(text.utf8.count)
        return true
    }

    private mutating func take(while isWanted: (UInt8) -> Bool) -> ArraySlice<UInt8> {
        take(upTo: rest.firstIndex { !isWanted($0) } ?? rest.endIndex)
    }

    private mutating func take(upTo end: Int) -> ArraySlice<UInt8> {
        defer { rest = rest[end...] }
        return rest[..<end]
    }
}

extension ArraySlice<UInt8> {
    fileprivate func starts(withName name: String) -> Bool {
        starts(with: name.utf8) { $0.lowercased == $1 } && dropFirst(name.utf8.count).first?.endsName == true
    }
}

extension UInt8 {
    fileprivate static let lessThan: UInt8 = UInt8(ascii: "<")
    fileprivate static let greaterThan: UInt8 = UInt8(ascii: ">")
    fileprivate static let slash: UInt8 = UInt8(ascii: "/")

    fileprivate var isSpace: Bool { self <= 0x20 }
    fileprivate var isLetter: Bool { (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(self | 0x20) }
    fileprivate var lowercased: UInt8 { isLetter ? self | 0x20 : self }
    fileprivate var endsName: Bool { isSpace || self == .slash || self == .greaterThan }
    fileprivate var isNamePart: Bool { isLetterOrDigit || "-_:.".utf8.contains(self) }
}
