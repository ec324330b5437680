import NewsbellMarkup
import NewsbellText

/// The addresses at which a page's feed may be found.
struct FeedCandidates {
    private static let feedTypes: [String] = ["rss", "atom", "rdf", "feed+json"]
    /// Sites also name their APIs and embeds with these types, so such a link must call itself a feed.
    private static let generalTypes: [String] = ["/json", "/xml"]
    private static let feedWords: Set<Substring> = ["rss", "atom", "feed"]
    private static let usualPaths: [String] = ["feed", "index.xml", "feed.xml", "rss.xml", "atom.xml", "rss"]
    private static let mostAnchors: Int = 3

    /// The feeds that the page declares, the main one first.
    private(set) var declared: [String] = []
    /// Links in the page's text that look like feeds, and then the paths that most sites use.
    private(set) var guessed: [String] = []

    init(page: Element, at address: String) {
        let base = page.firstDescendant { $0.name == "base" }?["href"]?.asLink(from: address) ?? address
        func addresses(of links: [Element]) -> [String] {
            let ordered = links.sorted { Self.rank(of: $0, onPage: base) < Self.rank(of: $1, onPage: base) }
            return ordered.compactMap { $0["href"]?.asLink(from: base) }.withoutRepeats
        }
        declared = addresses(of: page.descendants(where: Self.declaresFeed))
        let anchors = page.descendants { $0.name == "a" && Self.isCalledFeed($0) }.prefix(100)
        // A blog may have a folder of its own, so the page's folder is tried before the site's root.
        let path = WebAddress(address)?.path ?? "/"
        let folder = path.hasSuffix("/") || path.contains(".") ? "./" : path + "/"
        let usual = [folder, "/"].flatMap { start in Self.usualPaths.compactMap { (start + $0).asLink(from: address) } }
        guessed = (addresses(of: Array(anchors)).prefix(Self.mostAnchors) + usual).withoutRepeats
        guessed.removeAll { declared.contains($0) || $0 == address }
    }

    private static func declaresFeed(_ link: Element) -> Bool {
        let relations = (link["rel"] ?? "").lowercased().split(separator: " ")
        guard link.name == "link", relations.contains("alternate") || relations.contains("feed") else { return false }
        let type = (link["type"] ?? "").lowercased()
        if relations.contains("feed") || feedTypes.contains(where: type.contains) { return true }
        return generalTypes.contains(where: type.contains) && isCalledFeed(link)
    }

    private static func isCalledFeed(_ link: Element) -> Bool {
        let lastSegment = link["href"]?.split(separator: "/").last.map(String.init)
        let label = link.textLength <= 30 ? link.text : nil
        return [label, link["title"], link["aria-label"], link["type"], lastSegment].contains { text in
            let words = text?.lowercased().split { !$0.isLetter } ?? []
            return words.count <= 5 && words.contains(where: feedWords.contains)
        }
    }

    /// Lower is better. Feeds of comments come last. Before them come feeds outside the page's own folder, and deeper
    /// ones such as a category's.
    private static func rank(of link: Element, onPage page: String) -> (Int, Int, Int) {
        let isForComments = [link["title"], link["href"]].contains { $0?.lowercased().contains("comments") == true }
        let path = link["href"].flatMap { WebAddress($0.trimmed, relativeTo: page) }?.path ?? ""
        let isElsewhere = !path.hasPrefix(WebAddress(page)?.path ?? "/")
        return (isForComments ? 1 : 0, isElsewhere ? 1 : 0, path.split(separator: "/").count)
    }
}
