import NewsbellMarkup
import NewsbellText

/// An element with the text statistics that tell an article from its surroundings.
///
/// Lengths are in bytes without white space, which weighs a Chinese character about as it should.
final class Region {
    /// A paragraph of this length counts in full.
    static let sentenceLength: Int = 60
    private static let proseNames: Set<String> = ["p", "li", "dd", "dt", "blockquote", "td", "th"]

    /// What a region takes over from those around it.
    private struct Context {
        let site: String
        var isInLink: Bool = false
        var isInComments: Bool = false
    }

    let element: Element
    private(set) var label: Label
    /// The classes that made the label an unwanted one, and that the page's text may yet overrule.
    private(set) var suspectNames: [String] = []
    private(set) weak var parent: Region?
    private(set) var children: [Region] = []
    /// The element's index in document order.
    let position: Int
    /// The index that follows the last descendant's.
    private(set) var end: Int = 0
    private(set) var isInComments: Bool

    private(set) var length: Int = 0
    /// The part of `length` that is not in a nested block.
    private(set) var ownLength: Int = 0
    private(set) var linkLength: Int = 0
    /// The length of what reads as prose or code, at any depth.
    private(set) var prose: Int = 0
    /// The part of `prose` that is not in a nested block.
    private(set) var ownProse: Int = 0
    /// The part of `prose` that is code.
    private var codeProse: Int = 0
    private(set) var holdsCode: Bool = false
    /// Whether the region is a table of data, or has one inside it.
    private(set) var holdsTable: Bool = false
    private(set) var holdsLinkedHeading: Bool = false
    private(set) var imageCount: Int = 0

    private var holdsLinkWithinSite: Bool = false
    private var ownLinkLength: Int = 0

    convenience init(root: Element, url: String) {
        var count = 0
        self.init(root, context: Context(site: WebAddress(url)?.site ?? ""), count: &count)
    }

    private init(_ element: Element, context outer: Context, count: inout Int) {
        self.element = element
        let names = element.labelNames
        label = Label(of: element, names: names)
        isInComments = outer.isInComments || label == .comments
        position = count
        count += 1
        defer { end = count }
        if label != .none {
            suspectNames = names.filter { Label(names: [$0]) != .none }
        }

        if element.name == "pre" {
            measureAsCode()
            return
        }
        let isLink = element.leadsAway
        let context = Context(site: outer.site, isInLink: outer.isInLink || isLink, isInComments: isInComments)
        imageCount = element.name == "img" || element.name == "picture" ? 1 : 0
        holdsLinkWithinSite = isLink && element.leadsWithin(site: outer.site)
        for node in element.nodes {
            switch node {
            case .text(let text): addOwnText(length: text.lengthWithoutSpaces, isInLink: context.isInLink)
            case .element(let child): add(Region(child, context: context, count: &count))
            }
        }
        if element.isBlock {
            ownProse = proseInOwnText
            prose += ownProse
        }
        if element.name == "table", length > 0, TableReader(element, base: "") != nil {
            holdsTable = true
        }
        if isLinkedHeading, outer.isInLink || holdsLinkWithinSite {
            holdsLinkedHeading = true
        }
    }

    var linkShare: Double { Double(linkLength) / Double(max(1, length)) }

    var isLinkedHeading: Bool { element.headingLevel != nil && linkShare > 0.9 }

    /// Nearest first.
    var ancestors: some Sequence<Region> { sequence(first: self, next: \.parent).dropFirst() }

    /// This region and its descendants, in document order.
    var all: [Region] {
        var found: [Region] = []
        var waiting = [self]
        while let region = waiting.popLast() {
            found.append(region)
            waiting += region.children.reversed()
        }
        return found
    }

    /// A listing can outweigh the few words that introduce it. This is the region that has those too.
    var withTextAroundCode: Region {
        let listings = element.name == "pre" ? [element] : element.descendants { $0.name == "pre" }
        guard holdsCode, listings.reduce(0, { $0 + $1.textLength }) >= element.textLength,
            let wider = ancestors.first(where: { $0.prose > $0.codeProse && $0.prose > prose }), wider.linkShare < 0.2
        else { return self }
        return wider
    }

    /// Whether the other region is this one, or inside it.
    func contains(_ other: Region) -> Bool {
        (position..<end).contains(other.position)
    }

    /// Labels the region anew, without the misleading part of each name. Call this on its parent first.
    func relabel(trimmingNames trim: (String) -> String) {
        let trimmed = suspectNames.map(trim)
        if trimmed != suspectNames {
            suspectNames = trimmed.filter { Label(names: [$0]) != .none }
            label = Label(of: element, names: suspectNames)
        }
        isInComments = label == .comments || parent?.isInComments == true
    }

    private func measureAsCode() {
        length = element.text.lengthWithoutSpaces
        // A long listing says no more about where the article is than a short one.
        ownProse = min(length, 1000)
        prose = ownProse
        codeProse = ownProse
        holdsCode = length > 0
    }

    private func addOwnText(length added: Int, isInLink: Bool) {
        length += added
        ownLength += added
        if isInLink {
            linkLength += added
            ownLinkLength += added
        }
    }

    private func add(_ child: Region) {
        child.parent = self
        children.append(child)
        length += child.length
        linkLength += child.linkLength
        prose += child.prose
        codeProse += child.codeProse
        imageCount += child.imageCount
        holdsTable = holdsTable || child.holdsTable
        holdsLinkWithinSite = holdsLinkWithinSite || child.holdsLinkWithinSite
        holdsCode = holdsCode || child.holdsCode
        holdsLinkedHeading = holdsLinkedHeading || child.holdsLinkedHeading
        if !child.element.isBlock {
            ownLength += child.ownLength
            ownLinkLength += child.ownLinkLength
        }
    }

    private var proseInOwnText: Int {
        let unlinked = ownLength - ownLinkLength
        // A list of links, each with a few words about it, can be all that a page is for.
        let isAnnotatedLink = element.name == "li" && unlinked >= 8
        guard element.headingLevel == nil, unlinked * 2 > ownLinkLength || isAnnotatedLink else { return 0 }
        if unlinked >= Self.sentenceLength { return unlinked }
        return Self.proseNames.contains(element.name) ? unlinked / 2 : 0
    }
}

extension Element {
    /// True for a link to another page. Links within the page, as on headings and footnotes, do not count, nor
    /// do those that enlarge a picture.
    var leadsAway: Bool {
        guard name == "a", let target = self["href"] else { return false }
        return target == "#" || !(target.hasPrefix("#") || Picture.isFile(target))
    }

    fileprivate func leadsWithin(site: String) -> Bool {
        let parts = (self["href"] ?? "").utf8.split(separator: UInt8(ascii: "/"), maxSplits: 2)
        guard parts.count > 1, parts[0].starts(with: "http".utf8) else { return true }
        return Substring(parts[1]).hasSuffix(site)
    }
}

extension String {
    var lengthWithoutSpaces: Int { utf8.count { $0 > 0x20 } }
}
