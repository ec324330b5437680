import NewsbellMarkup

/// Removes the clutter inside an article's region, such as share buttons and teasers.
struct BodyCleaner {
    private static let boxNames: Set<String> = ["div", "section", "article", "header", "form", "center"]

    let body: Region
    /// Whether teasers and boxes of links are what the page is for.
    let keepsLinks: Bool

    func clean() {
        clean(body, block: body)
    }

    /// `block` is the region itself, or the nearest block around it.
    private func clean(_ region: Region, block: Region) {
        let hasParagraphs = region.element.child("p") != nil
        var unwanted: Set<ObjectIdentifier> = []
        for child in region.children {
            // A region with most of the prose is the article, whatever its label says.
            let isMinor = child.prose * 2 <= body.prose
            if isMinor, child.isGallery {
                child.element.nodes = Self.pictures(in: child.element).map(Element.Node.element)
            } else if isMinor, !(hasParagraphs && isAuthorsAside(child)), isUnwanted(child, block: block) {
                unwanted.insert(ObjectIdentifier(child.element))
            } else if !isKeptWhole(child) {
                clean(child, block: child.element.isBlock ? child : block)
            }
        }
        region.element.nodes.removeAll { $0.element.map(ObjectIdentifier.init).map(unwanted.contains) == true }
    }

    /// A gallery's pictures and captions, without its counters and controls.
    private static func pictures(in gallery: Element) -> [Element] {
        gallery.children.flatMap { element in
            let isPicture = ["img", "picture", "source"].contains(element.name)
            let isDescription =
                element.isCaption || (element.name == "p" && element.textLength >= Region.sentenceLength)
            let isEnlargingLink = element.name == "a" && element["href"].map(Picture.isFile) == true
            return isPicture || isEnlargingLink || isDescription ? [element] : pictures(in: element)
        }
    }

    /// The classes inside code and data, such as `comment` and `date`, do not mean what they mean elsewhere.
    private func isKeptWhole(_ region: Region) -> Bool {
        region.element.name == "code" || (region.element.name == "table" && region.holdsTable)
    }

    /// An aside with sentences and few links, which stands among the paragraphs, is the author's own.
    private func isAuthorsAside(_ region: Region) -> Bool {
        guard region.element.name == "aside", region.linkShare < 0.3 else { return false }
        let isMostlyProse = region.prose * 4 > region.length * 3
        return region.element.attributes.isEmpty || (region.suspectNames.isEmpty && isMostlyProse)
    }

    private func isUnwanted(_ region: Region, block: Region) -> Bool {
        if region.holdsCode { return region.label == .comments }
        // What is left of galleries here is a carousel of teasers, a control, or the text of a slide.
        if region.label == .gallery { return region.imageCount > 0 || (region.prose == 0 && !region.element.isCaption) }
        if region.label.isUnwanted { return region.element.isBlock || !isPart(region, ofSentenceIn: block) }
        guard region.element.isBlock else { return false }
        if region.element.isHidden, !(region.element.isSlide && region.imageCount > 0) { return true }
        if region.element.name == "form" { return true }
        guard !keepsLinks else { return false }
        return region.isTeaser && region.element.headingLevel == nil || isMostlyLinks(region)
    }

    private func isPart(_ region: Region, ofSentenceIn block: Region) -> Bool {
        region.length < 60 && block.ownLength > 2 * region.length
    }

    private func isMostlyLinks(_ region: Region) -> Bool {
        guard !region.holdsTable else { return false }
        // `RelatedLinks` later judges a section with a heading by the heading's words.
        let isSection = region.children.first { $0.length > 0 }?.element.headingLevel != nil
        return Self.boxNames.contains(region.element.name) && !isSection && region.linkShare > 0.5
            && region.prose * 4 < region.length
    }
}
