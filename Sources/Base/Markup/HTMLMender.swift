/// Balances a page's tags for libxml2: adds the end tags that HTML5 implies, and drops those that it ignores.
///
/// libxml2 knows only HTML 4, and would end a link at a table, a heading at a paragraph, or a whole article at one
/// stray end tag. Every name gets a prefix, so that none of those rules applies. Unlike a browser, the mender reopens
/// no formatting, so a style may end early.
struct HTMLMender {
    static let namePrefix: String = "x-"

    private static let voidNames: Set<String> = [
        "area", "base", "basefont", "br", "col", "embed", "frame", "hr", "img", "input", "keygen", "link", "meta",
        "param", "source", "track", "wbr",
    ]
    /// Elements that hold text in which neither tags nor entities count.
    private static let rawNames: Set<String> = ["script", "style", "xmp", "iframe", "noembed", "noframes"]
    /// Elements that hold text in which only entities count.
    private static let plainNames: Set<String> = ["title", "textarea"]
    private static let headingNames: Set<String> = ["h1", "h2", "h3", "h4", "h5", "h6"]

    private var open: OpenTags = OpenTags()
    private var output: [UInt8] = []

    /// The result is one element, whose name is the bare prefix.
    static func mended(_ bytes: [UInt8]) throws(ParseFailure) -> [UInt8] {
        var mender = HTMLMender()
        var scanner = TagScanner(bytes)
        var elementCount = 0
        mender.write(TagScanner.Tag(name: "", isEnd: false), isEmpty: false)
        while !scanner.isAtEnd {
            mender.write(text: scanner.takeText(), escaping: "<")
            guard let tag = try scanner.takeTag() else { continue }
            if tag.isEnd {
                mender.end(tag.name)
            } else {
                mender.start(tag, scanner: &scanner)
                elementCount += 1
            }
            guard mender.open.count <= TreeBuilder.depthLimit else { throw .tooDeep }
            guard elementCount <= TreeBuilder.elementLimit else { throw .tooManyElements }
        }
        mender.close(from: 0)
        return mender.output
    }

    private mutating func start(_ tag: TagScanner.Tag, scanner: inout TagScanner) {
        if tag.name == "html" || tag.name == "body", open.depth(of: tag.name) != nil { return }
        closeWhatEnds(before: tag.name)
        // Browsers ignore the slash in `<iframe/>`, but the XHTML in feeds relies on it.
        let isEmpty = tag.closesItself || Self.voidNames.contains(tag.name)
        write(tag, isEmpty: isEmpty)
        guard !isEmpty else { return }
        if Self.rawNames.contains(tag.name) {
            let text = scanner.takeRawText(of: tag.name)
            // Styles and fallbacks are never shown, and would count as the length of the elements around them.
            write(text: tag.name == "script" || tag.name == "xmp" ? text : [], escaping: "<&")
        } else if Self.plainNames.contains(tag.name), open.depth(of: "svg") == nil {
            write(text: scanner.takeRawText(of: tag.name), escaping: "<")
        }
    }

    private mutating func closeWhatEnds(before name: String) {
        switch name {
        case "body": close(from: open.depth(of: "head"))
        case "li": close(from: open.depth(of: "li"), inside: open.itemScope)
        case "dt", "dd": close(from: open.depth(of: "dt", "dd"), inside: open.itemScope)
        case "rt", "rp", "rb": close(from: open.depth(of: "rt", "rp", "rb"), inside: open.depth(of: "ruby"))
        case "option": close(from: open.depth(of: "option"), inside: open.scope)
        case "a", "button": end(name)
        case "table" where open.depth(of: "td", "th", "caption", "template") ?? -1 < open.depth(of: "table") ?? -1:
            end(name)
        case "thead", "tbody", "tfoot", "caption": closeAll(inside: open.depth(of: "table", "template"))
        case "tr": closeAll(inside: open.depth(of: "table", "thead", "tbody", "tfoot", "template"))
        case "td", "th": prepareRow()
        default: break
        }
        guard OpenTags.blockNames.contains(name) else { return }
        close(from: open.depth(of: "svg", "math", "select"), inside: open.scope)
        close(from: open.depth(of: "p"), inside: open.scope)
        if Self.headingNames.contains(name), open.innermost.map(Self.headingNames.contains) == true {
            close(from: open.count - 1)
        }
    }

    private mutating func prepareRow() {
        guard let parent = open.depth(of: "table", "thead", "tbody", "tfoot", "tr", "template") else {
            return close(from: open.depth(of: "td", "th"))
        }
        closeAll(inside: parent)
        if open.innermost != "tr" {
            write(TagScanner.Tag(name: "tr", isEnd: false), isEmpty: false)
        }
    }

    private mutating func end(_ name: String) {
        let isHeading = Self.headingNames.contains(name)
        let depth = isHeading ? open.depth(of: "h1", "h2", "h3", "h4", "h5", "h6") : open.depth(of: name)
        switch name {
        case "html", "body": return
        case "br", "p":
            guard let depth, depth >= open.scope else {
                return write(TagScanner.Tag(name: name, isEnd: false), isEmpty: true)
            }
            close(from: depth)
        case "template", "noscript", "svg", "head": close(from: depth)
        case "li": close(from: depth, inside: open.depth(of: "ul", "ol", "table", "template"))
        case "table", "thead", "tbody", "tfoot", "tr", "td", "th", "caption":
            close(from: depth, inside: open.depth(of: "table", "template"))
        case _ where name != "form" && (OpenTags.blockNames.contains(name) || OpenTags.scopeNames.contains(name)):
            // An unclosed button or video must not swallow the rest of the page.
            close(from: depth, inside: open.depth(of: "table", "template", "noscript"))
        default: endInline(at: depth)
        }
    }

    /// An inline element that ends inside a block stays open until that block ends, so that the block stays whole.
    private mutating func endInline(at depth: Int?) {
        guard let depth, depth >= open.scope else { return }
        if depth < open.block {
            open.markOverdue(depth)
        } else {
            close(from: depth)
        }
    }

    private mutating func closeAll(inside depth: Int?) {
        close(from: depth.map { $0 + 1 })
    }

    /// Closes the element at this depth, and all that are open inside it, unless it lies outside the boundary.
    private mutating func close(from depth: Int?, inside boundary: Int? = nil) {
        guard let depth, depth >= boundary ?? 0 else { return }
        while open.count > depth || open.isInnermostOverdue, let name = open.pop() {
            output += "</\(Self.namePrefix)\(name)>".utf8
        }
    }

    private mutating func write(_ tag: TagScanner.Tag, isEmpty: Bool) {
        output += "<\(Self.namePrefix)\(tag.name)".utf8
        output += tag.attributes
        output += (isEmpty ? " />" : ">").utf8
        if !isEmpty {
            open.push(tag.name)
        }
    }

    private mutating func write(text: ArraySlice<UInt8>, escaping signs: String) {
        let signs = Array(signs.utf8)
        var rest = text
        while let index = rest.firstIndex(where: signs.contains) {
            output += rest[..<index]
            output += "&#\(rest[index]);".utf8
            rest = rest[index...].dropFirst()
        }
        output += rest
    }
}
