/// The stack of elements that are open at a point in a page. Every query takes constant time, so that a deep page
/// with many stray tags stays linear.
struct OpenTags {
    private struct Entry {
        let name: String
        var block: Int = 0
        var scope: Int = 0
        var itemScope: Int = 0
        var isOverdue: Bool = false
    }

    /// Elements that the end tag of an inline element cannot close.
    static let blockNames: Set<String> = [
        "address", "article", "aside", "blockquote", "center", "dd", "details", "dialog", "dir", "div", "dl", "dt",
        "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hgroup",
        "hr", "li", "main", "menu", "nav", "ol", "p", "pre", "section", "summary", "table", "ul", "xmp",
    ]
    /// Elements whose content cannot close anything around them.
    static let scopeNames: Set<String> = [
        "audio", "button", "caption", "foreignobject", "noscript", "object", "table", "td", "template", "th", "video",
    ]
    /// An item may be closed by the next one while these blocks are still open inside it.
    private static let looseNames: Set<String> = ["address", "div", "p"]

    private var entries: [Entry] = []
    private var depths: [String: [Int]] = [:]

    var count: Int { entries.count }
    /// The depth of the innermost block.
    var block: Int { entries.last?.block ?? 0 }
    /// The depth of the innermost element that `scopeNames` lists.
    var scope: Int { entries.last?.scope ?? 0 }
    /// The depth of the outermost element that a new list item can close.
    var itemScope: Int { entries.last?.itemScope ?? 0 }
    var innermost: String? { entries.last?.name }
    /// Whether the innermost element has had its end tag, and stayed open only for a block inside it.
    var isInnermostOverdue: Bool { entries.last?.isOverdue == true }

    /// The depth of the innermost element with one of the names.
    func depth(of names: String...) -> Int? {
        names.reduce(nil) { deepest, name in depths[name]?.last.map { max($0, deepest ?? 0) } ?? deepest }
    }

    mutating func push(_ name: String) {
        let outer = entries.last ?? Entry(name: "")
        let isScope = Self.scopeNames.contains(name)
        let isBlock = isScope || Self.blockNames.contains(name)
        depths[name, default: []].append(count)
        entries.append(
            Entry(
                name: name, block: isBlock ? count : outer.block, scope: isScope ? count : outer.scope,
                itemScope: isBlock && !Self.looseNames.contains(name) ? count : outer.itemScope))
    }

    mutating func pop() -> String? {
        guard let name = entries.popLast()?.name else { return nil }
        _ = depths[name]?.popLast()
        return name
    }

    mutating func markOverdue(_ depth: Int) {
        entries[depth].isOverdue = true
    }
}
