import NewsbellMarkup

/// Finds the part of a page that holds its article.
///
/// It starts at the element that has the most prose close inside it, and then moves outward for as long as that
/// gains much more prose than noise.
struct BodyFinder {
    /// The share of a paragraph's weight that goes to its container, to that one's container, and so on.
    private static let creditByDistance: [Double] = [1, 0.6, 0.35, 0.2]
    /// These are parts of a text, and never the whole of one.
    private static let innerNames: Set<String> = [
        "p", "pre", "ul", "ol", "li", "dl", "dd", "dt", "table", "tbody", "thead", "tr", "blockquote", "figure",
    ]
    /// What is found one level further out counts for this much.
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

        // Both are by position.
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
            scores[region.position] *= (1 - region.linkShare) * region.promise
        }
        return regions.filter { scores[$0.position] > 0 }.max { scores[$0.position] < scores[$1.position] }
    }

    /// How far the prose inside it is likely to be the article's.
    private func trust(in region: Region) -> Double {
        if aroundHeadline.contains(region.position) { return 1 }
        if region.label == .comments || region.label == .consent { return 0.05 }
        return isApart(region) || region.element.isHidden ? 0.3 : 1
    }

    private func isApart(_ region: Region) -> Bool {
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
            if isApart(child) {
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
    /// A linked heading with a few lines, which stands for another article.
    var isTeaser: Bool { holdsLinkedHeading && length < 500 && !holdsCode }

    /// Whether it looks like one of the sections that a text is cut into.
    fileprivate var isOneOfSeveralParts: Bool {
        let kind = element["class"]
        guard element.name == "section" || kind != nil else { return false }
        let alike = parent?.children.count {
            $0.element.name == element.name && $0.element["class"] == kind && $0.prose > 0
        }
        return alike ?? 0 > 1
    }

    fileprivate var promise: Double {
        switch label {
        case .articleBody: 2
        case .content: 1.25
        case .none, .metadata, .clutter, .comments, .consent: 1
        }
    }
}
