import NewsbellMarkup

/// An element with the text statistics that tell an article from its surroundings.
///
/// Lengths are in bytes without white space, which weighs a Chinese character about as it should.
final class Region {
    /// A paragraph of this length counts in full.
    private static let sentenceLength: Int = 60
    private static let proseNames: Set<String> = ["p", "li", "dd", "dt", "blockquote", "td", "th"]

    let element: Element
    let label: Label
    private(set) weak var parent: Region?
    private(set) var children: [Region] = []
    /// The element's index in document order.
    let position: Int

    private(set) var length: Int = 0
    private(set) var linkLength: Int = 0
    /// The length of what reads as prose or code, at any depth.
    private(set) var prose: Int = 0
    /// The part of `prose` that is not in a nested block.
    private(set) var ownProse: Int = 0
    private(set) var holdsCode: Bool = false
    private(set) var holdsLinkedHeading: Bool = false

    private var ownLength: Int = 0
    private var ownLinkLength: Int = 0

    convenience init(root: Element) {
        var count = 0
        self.init(root, isInLink: false, count: &count)
    }

    private init(_ element: Element, isInLink: Bool, count: inout Int) {
        self.element = element
        label = Label(of: element)
        position = count
        count += 1

        if element.name == "pre" {
            measureAsCode()
            return
        }
        let isInLink = isInLink || element.leadsAway
        for node in element.nodes {
            switch node {
            case .text(let text): addOwnText(length: text.lengthWithoutSpaces, isInLink: isInLink)
            case .element(let child): add(Region(child, isInLink: isInLink, count: &count))
            }
        }
        if element.isBlock {
            ownProse = proseInOwnText
            prose += ownProse
        }
        if element.headingLevel != nil, linkShare > 0.9 {
            holdsLinkedHeading = true
        }
    }

    var linkShare: Double { Double(linkLength) / Double(max(1, length)) }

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

    private func measureAsCode() {
        length = element.text.lengthWithoutSpaces
        // A long listing says no more about where the article is than a short one.
        ownProse = min(length, 1000)
        prose = ownProse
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
    /// True for a link to another page. Links within the page, as on headings and footnotes, do not count.
    fileprivate var leadsAway: Bool {
        guard name == "a", let target = self["href"] else { return false }
        return !target.hasPrefix("#") || target == "#"
    }
}

extension String {
    var lengthWithoutSpaces: Int { utf8.count { $0 > 0x20 } }
}
