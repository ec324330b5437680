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
    private static let weightByLevel: Double = 0.8
    /// A few paragraphs, such as an introduction, are worth having however long the rest is.
    private static let sufficientGain: Double = 500
    /// A picture in a gallery counts as much as a sentence.
    private static let pictureWorth: Double = 60
    /// A body with less prose than this may be only the introduction to a page of links.
    private static let thinProse: Double = 600

    private let page: Region
    private let headline: Region?
    /// The `article` element that holds the headline.
    private let ownArticle: Region?

    init(page: Region, headline: Region?) {
        self.page = page
        self.headline = headline
        ownArticle = headline?.ancestors.first { $0.element.name == "article" }
    }

    var body: Region {
        guard let core else { return ownArticle ?? page }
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

    /// The page's main element, if the body is thin and that has much more to say. An overview of a manual's chapters
    /// consists of links and teasers, which the search for a body passes over.
    func overview(around body: Region) -> Region? {
        guard worth(of: body) < Self.thinProse, let main = headline?.ancestors.first(where: \.isMain) else {
            return nil
        }
        return Double(main.wantedLength) > 2 * max(100, worth(of: body)) ? main : nil
    }

    private var core: Region? {
        let regions = page.all

        // The arrays are indexed by `Region.position`.
        var trust = [Double](repeating: 1, count: regions.count)
        var scores = [Double](repeating: 0, count: regions.count)

        // The nearest region that could be a whole article: the region itself, or one around it.
        var containers = [Region?](repeating: nil, count: regions.count)
        func container(around region: Region) -> Region? { region.parent.flatMap { containers[$0.position] } }

        for region in regions {
            let isContainer = region.element.isBlock && !Self.innerNames.contains(region.element.name)
            containers[region.position] = isContainer ? region : container(around: region)
            let ownTrust = self.trust(in: region)
            trust[region.position] = ownTrust * (region.parent.map { trust[$0.position] } ?? 1)
            guard region.ownProse > 0, let nearest = containers[region.position] else { continue }
            // An article seldom comes before its headline.
            let isEarly = region.end <= headline?.position ?? 0
            let credit = Double(region.ownProse) * trust[region.position] * (isEarly ? 0.5 : 1)
            for (share, container) in zip(Self.creditByDistance, sequence(first: nearest, next: container)) {
                scores[container.position] += credit * share
            }
        }

        for region in regions {
            scores[region.position] *= (1 - region.linkShare) * (region.label == .articleBody ? 2 : 1)
        }
        return regions.filter { scores[$0.position] > 0 }.max { scores[$0.position] < scores[$1.position] }
    }

    /// How likely the region's prose is to belong to the article, from 0 to 1.
    private func trust(in region: Region) -> Double {
        if holdsHeadline(region) { return 1 }
        if region.label == .comments || region.label == .consent { return 0.05 }
        return isOutsideArticle(region) || region.label == .gallery || region.element.isHidden ? 0.3 : 1
    }

    private func isOutsideArticle(_ region: Region) -> Bool {
        if region.label.isUnwanted || region.isTeaser { return true }
        if region.label == .gallery, !region.isGallery { return true }
        guard region.element.name == "article", let ownArticle else { return false }
        return !ownArticle.contains(region) && !region.contains(ownArticle)
    }

    private func holdsHeadline(_ region: Region) -> Bool {
        headline.map(region.contains) == true
    }

    private func isWholeArticle(_ region: Region) -> Bool {
        region.label == .articleBody || region.element.name == "article" || holdsHeadline(region)
    }

    /// The prose that would be kept, less the loose text that would come with it.
    private func worth(of region: Region, leavingOut known: Region? = nil) -> Double {
        var worth = Double(region.ownProse)
        for child in region.children where child !== known && child.length + child.imageCount > 0 {
            if isOutsideArticle(child) {
                continue
            } else if child.isGallery {
                worth += Double(child.imageCount) * Self.pictureWorth
            } else if child.element.name == "table", child.holdsTable {
                worth += Double(max(child.prose, child.length / 2))
            } else if child.prose == 0, !child.holdsTable, child.element.isBlock, child.element.headingLevel == nil {
                worth -= Double(child.length) / 4
            } else {
                worth += self.worth(of: child)
            }
        }
        return worth
    }
}

extension Region {
    /// A linked heading with a few lines, which advertises another article.
    var isTeaser: Bool { holdsLinkedHeading && length < 700 && !holdsCode }

    /// A set of the article's own pictures. A carousel of teasers has links for its text.
    var isGallery: Bool { label == .gallery && imageCount > 0 && linkShare < 0.5 && !holdsLinkedHeading }

    fileprivate var isMain: Bool { element.name == "main" || element["role"] == "main" || element.name == "article" }

    /// The length of the text that no label marks as unwanted.
    fileprivate var wantedLength: Int {
        children.reduce(length) { $0 - $1.length + ($1.label.isUnwanted ? 0 : $1.wantedLength) }
    }

    /// Whether the region has siblings of the same tag and class, as the sections of one article do.
    fileprivate var isOneOfSeveralParts: Bool {
        let kind = element["class"]
        guard element.name == "section" || kind != nil else { return false }
        let alike = parent?.children.count {
            $0.element.name == element.name && $0.element["class"] == kind && $0.prose > 0
        }
        return alike ?? 0 > 1
    }
}
