import NewsbellMarkup

/// Removes the clutter inside an article's region, such as share buttons and teasers.
struct BodyCleaner {
    private static let boxNames: Set<String> = ["div", "section", "article", "header", "form", "center"]

    let body: Region

    func clean() {
        var unwanted: Set<ObjectIdentifier> = []
        var waiting = body.children
        while let region = waiting.popLast() {
            if isUnwanted(region) {
                unwanted.insert(ObjectIdentifier(region.element))
            } else if !isKeptWhole(region) {
                waiting += region.children
            }
        }
        body.element.removeDescendants { unwanted.contains(ObjectIdentifier($0)) }
    }

    /// The classes inside code and data, such as `comment` and `date`, do not mean what they mean elsewhere.
    private func isKeptWhole(_ region: Region) -> Bool {
        region.element.name == "code"
            || (region.element.name == "figure" && region.element.labelWords.contains("gallery"))
            || (region.element.name == "table" && TableReader(region.element, base: "") != nil)
    }

    /// An aside that has no class and few links, and stands among the paragraphs, is the author's own.
    private func isAuthorsAside(_ region: Region) -> Bool {
        guard region.element.name == "aside", region.element.attributes.isEmpty, region.linkShare < 0.3 else {
            return false
        }
        return region.parent?.element.child("p") != nil
    }

    private func isUnwanted(_ region: Region) -> Bool {
        // A region with most of the prose is the article, whatever its label says.
        guard region.prose * 2 <= body.prose, !isAuthorsAside(region) else { return false }
        if region.holdsCode { return region.label == .comments }
        if region.label.isUnwanted { return region.element.isBlock || !isPartOfSentence(region) }
        guard region.element.isBlock else { return false }
        if region.element.isHidden || region.element.name == "form" { return true }
        return region.isTeaser && region.element.headingLevel == nil || isMostlyLinks(region)
    }

    private func isPartOfSentence(_ region: Region) -> Bool {
        guard let paragraph = region.ancestors.first(where: \.element.isBlock) else { return false }
        return paragraph.element.name == "p" && region.length < 60 && paragraph.length > 2 * region.length
    }

    private func isMostlyLinks(_ region: Region) -> Bool {
        // `RelatedLinks` later judges a section with a heading by the heading's words.
        let isSection = region.children.first { $0.length > 0 }?.element.headingLevel != nil
        return Self.boxNames.contains(region.element.name) && !isSection && region.linkShare > 0.5
            && region.prose * 4 < region.length
    }
}
