import NewsbellMarkup
import NewsbellText

/// The links between the pages of one article.
///
/// A blog's next post and a manual's next chapter are marked up alike, so a link's label and its address must agree.
struct Pager {
    /// A page has few pagers, and each link that is tried costs the parsing of an address.
    private static let mostLinks: Int = 50

    private let page: Element
    private let bars: [PagerBar]

    init(page: Element) {
        self.page = page
        bars = PagerBar.all(in: page)
    }

    func removeFromPage() {
        let unwanted = Set(bars.map { ObjectIdentifier($0.element) })
        guard !unwanted.isEmpty else { return }
        page.removeDescendants { unwanted.contains(ObjectIdentifier($0)) }
    }

    /// The address at which the article at `url` goes on.
    func nextPage(after url: String, base: String) -> String? {
        guard let current = WebAddress(url) else { return nil }
        func target(of link: Element?) -> (address: String, step: PageStep)? {
            guard let address = link?.linkAddress(base: base), let next = WebAddress(address) else { return nil }
            return PageStep(from: current, to: next).map { (address, $0) }
        }

        for bar in bars.filter({ !$0.followsTeaser }).prefix(Self.mostLinks) {
            if let (address, step) = target(of: bar.linkToNextNumber), step != .other || bar.namesPages {
                return address
            }
        }
        // A bar that says "page 1 of 2" vouches for its link, whatever the address is.
        let vouched = bars.filter(\.countsPages).flatMap { $0.element.descendants(where: \.leadsAway) }
        for link in onwardLinks.prefix(Self.mostLinks) {
            guard let (address, step) = target(of: link) else { continue }
            let namesPage = PagerBar.words(in: link.text).contains(where: PagerBar.pageWords.contains)
            if step == .nextPage || (step == .nextNumber && namesPage) || vouched.contains(where: { $0 === link }) {
                return address
            }
        }
        return nil
    }

    /// The links that are marked or labelled as "next", except those that page through teasers.
    private var onwardLinks: [Element] {
        let teaserLinks = bars.filter(\.followsTeaser).flatMap { $0.element.descendants(where: \.leadsAway) }
        let teaserTargets = Set(teaserLinks.map { $0["href"] })
        return page.descendants { link in
            guard ["a", "link"].contains(link.name), link.textLength < 150, !teaserTargets.contains(link["href"]) else {
                return false
            }
            let words = PagerBar.words(in: link["aria-label"] ?? link.text).prefix(2)
            return link["rel"]?.labelWords.contains("next") == true
                || words.contains(where: PagerBar.nextWords.contains)
        }
    }
}
