import NewsbellMarkup

/// Finds the part of a page that holds its article.
///
/// The search starts at the element with the most prose directly inside it, and moves outward while that adds much
/// more prose than noise.
struct BodyFinder {
    /// The share of a paragraph's score that goes to its parent, its grandparent, and so on.
    private static let creditByDistance: [Double] = [1, 0.6, 0.35, 0.2]
    /// Elements that are only ever part of an article, never all of it.
    private static let innerNames: Set<String> = [
        "p", "pre", "ul", "ol", "li", "dl", "dd", "dt", "table", "tbody", "thead", "tr", "blockquote", "figure",
    ]
    /// The discount on prose for each level further out.
    private static let weightByLevel: Double = 0.85
    /// A few paragraphs, such as an introduction, are worth having however long the rest is.
    private static let sufficientGain: Double = 500

    private let page: Region
    /// The positions of the elements that hold the page's headline.
    private let aroundHeadline: Set<Int>
    /// The `article` element that holds the headline.
    private let ownArticle: Region?

    init(page: Region, headline: Region?) {
        self.page = page
        aroundHeadline = Set(headline?.ancestors.map(\.position) ?? [])
        ownArticle = headline?.ancestors.first { $0.element.name == "article" }
    }

    var body: Region {
        guard let core else { return page }
        var best = core
        var bestWorth = worth(of: core)
        var gain = 0.0
        var weight = 1.0
        var hasLeftArticle = false

        for (inner, outer) in zip(sequence(first: core, next: \.parent), core.ancestors) {
            guard inner.element.name != "main" else { break }
            hasLeftArticle = hasLeftArticle || isWholeArticle(inner)
            gain += weight * worth(of: outer, leavingOut: inner)
            weight *= Self.weightByLevel

            let usualGain = inner.isOneOfSeveralParts ? 0 : min(bestWorth / 5, Self.sufficientGain)
            if gain > (hasLeftArticle ? bestWorth : usualGain) {
                best = outer
                bestWorth += gain
                gain = 0
                weight = 1
            }
        }
        return best
    }

    private var core: Region? {
        let regions = page.all

        // Both arrays are indexed by `Region.position`.
        var trust = [Double](repeating: 1, count: regions.count)
        var scores = [Double](repeating: 0, count: regions.count)

        for region in regions {
            let ownTrust = self.trust(in: region)
            trust[region.position] = ownTrust * (region.parent.map { trust[$0.position] } ?? 1)
            guard region.ownProse > 0 else { continue }
            let containers = sequence(first: region, next: \.parent).lazy.filter {
                $0.element.isBlock && !Self.innerNames.contains($0.element.name)
            }
            for (share, container) in zip(Self.creditByDistance, containers) {
                scores[container.position] += Double(region.ownProse) * trust[region.position] * share
            }
        }

        for region in regions {
            scores[region.position] *= (1 - region.linkShare) * region.labelBonus
        }
        return regions.filter { scores[$0.position] > 0 }.max { scores[$0.position] < scores[$1.position] }
    }

    /// How likely the region's prose is to belong to the article, from 0 to 1.
    private func trust(in region: Region) -> Double {
        if aroundHeadline.contains(region.position) { return 1 }
        if region.label == .comments || region.label == .consent { return 0.05 }
        return isOutsideArticle(region) || region.element.isHidden ? 0.3 : 1
    }

    private func isOutsideArticle(_ region: Region) -> Bool {
        if region.label.isUnwanted || region.isTeaser { return true }
        guard region.element.name == "article", let ownArticle, region !== ownArticle else { return false }
        return !region.ancestors.contains { $0 === ownArticle }
    }

    private func isWholeArticle(_ region: Region) -> Bool {
        region.label == .articleBody || region.element.name == "article" || aroundHeadline.contains(region.position)
    }

    /// The prose that would be kept, less the loose text that would come with it.
    private func worth(of region: Region, leavingOut known: Region? = nil) -> Double {
        var worth = Double(region.ownProse)
        for child in region.children where child !== known && child.length > 0 {
            if isOutsideArticle(child) {
                continue
            } else if child.prose == 0, child.element.isBlock, child.element.headingLevel == nil {
                worth -= Double(child.length) / 2
            } else {
                worth += self.worth(of: child)
            }
        }
        return worth
    }
}

extension Region {
    /// A linked heading with a few lines, which advertises another article.
    var isTeaser: Bool { holdsLinkedHeading && length < 500 && !holdsCode }

    /// Whether the region has siblings of the same tag and class, as the sections of one article do.
    fileprivate var isOneOfSeveralParts: Bool {
        let kind = element["class"]
        guard element.name == "section" || kind != nil else { return false }
        let alike = parent?.children.count {
            $0.element.name == element.name && $0.element["class"] == kind && $0.prose > 0
        }
        return alike ?? 0 > 1
    }

    fileprivate var labelBonus: Double {
        switch label {
        case .articleBody: 2
        case .content: 1.25
        case .none, .metadata, .clutter, .comments, .consent: 1
        }
    }
}
