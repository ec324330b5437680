import NewsbellMarkup

/// The purpose of an element, judged by its tag, its role and the words of its class.
enum Label {
    /// Marked as the article by schema.org's `articleBody`.
    case articleBody
    case none
    /// A fact about the article, such as its byline.
    case metadata
    /// Menus, advertisements, teasers and notices.
    case clutter
    /// A set of pictures, with controls and counters among them.
    case gallery
    case comments
    /// A notice about cookies, which can be the longest text on a page.
    case consent

    private static let clutterTags: Set<String> = ["nav", "aside", "footer", "dialog", "menu"]
    private static let clutterRoles: Set<String> = [
        "navigation", "complementary", "contentinfo", "banner", "dialog", "alertdialog", "menu", "menubar", "search",
        "toolbar", "tablist", "tooltip",
    ]
    private static let commentWords: Set<String> = ["comment", "comments", "respond"]
    private static let consentWords: Set<String> = ["consent", "cookie", "cookies", "gdpr", "onetrust"]
    private static let galleryWords: Set<String> = ["gallery", "carousel", "slideshow", "slider"]
    private static let clutterWords: Set<String> = [
        "ad", "ads", "banner", "breadcrumb", "breadcrumbs", "copyright", "cta", "disclaimer", "editsection", "menu",
        "modal", "nav", "navbox", "navigation", "noprint", "pagination", "print", "promo", "share", "sharing",
        "sidebar", "signup", "social", "sponsored", "subscribe", "tags", "toc", "widget",
    ]
    /// Stems match inside a longer word too, as in `relatedposts`.
    private static let clutterStems: [String] = ["related", "newsletter", "footer", "advert"]
    private static let metadataWords: Set<String> = ["author", "bio", "byline", "date", "meta"]
    private static let metadataProperties: Set<String> = ["author", "datePublished", "dateModified"]
    /// Notes look like asides, but belong to the article.
    private static let noteWords: Set<String> = [
        "admonition", "footnote", "footnotes", "sidenote", "note", "tip", "warning",
    ]
    /// A class with one of these words describes the page or its subject, as `has-sidebar` and `tag-social` do.
    private static let describingWords: Set<String> = [
        "has", "with", "no", "is", "tag", "category", "hentry", "without",
    ]

    /// - Parameters:
    ///   - element: The element to judge.
    ///   - names: Those of its `labelNames` that count.
    init(of element: Element, names: [String]) {
        if element["itemprop"]?.contains("articleBody") == true {
            self = .articleBody
        } else if element["itemprop"].map(Self.metadataProperties.contains) == true {
            self = .metadata
        } else if Self.clutterTags.contains(element.name) || element["role"].map(Self.clutterRoles.contains) == true {
            self = element.labelWords.contains(where: Self.noteWords.contains) ? .none : .clutter
            if element.labelWords.contains(where: Self.consentWords.contains) {
                self = .consent
            }
        } else if ["html", "body", "main", "pre", "code"].contains(element.name) || element.headingLevel != nil {
            self = .none
        } else {
            self = Label(names: names)
        }
    }

    init(names: [String]) {
        let words = names.flatMap { $0.labelWords.prefix { !Self.describingWords.contains($0) } }
        if words.contains(where: Self.consentWords.contains) {
            self = .consent
        } else if words.contains(where: Self.noteWords.contains) {
            self = .none
        } else if words.contains(where: { Self.commentWords.contains($0) || $0.holds("comments") }) {
            self = .comments
        } else if words.contains(where: Self.isClutterWord) {
            self = .clutter
        } else if words.contains(where: Self.metadataWords.contains) {
            self = .metadata
        } else {
            self = words.contains(where: Self.galleryWords.contains) ? .gallery : .none
        }
    }

    static func namesGallery(_ element: Element) -> Bool {
        element.labelWords.contains(where: galleryWords.contains)
    }

    var isUnwanted: Bool { [.metadata, .clutter, .comments, .consent].contains(self) }

    private static func isClutterWord(_ word: String) -> Bool {
        clutterWords.contains(word) || clutterStems.contains(where: word.holds)
    }
}

extension Element {
    /// The classes and the id, as far as they may tell the element's purpose.
    var labelNames: [String] {
        var names = (self["class"] ?? "")[...].utf8.split { $0 <= 0x20 }
        if let id = self["id"], !isNamedAfterText || id == "comments" {
            names.append(id[...].utf8)
        }
        // A class with a colon or a bracket is a styling utility, such as `md:hidden`.
        let plainNames = names.filter { !$0.contains { $0 == UInt8(ascii: ":") || $0 == UInt8(ascii: "[") } }
        return plainNames.filter { $0.count <= 100 }.map { String(Substring($0)) }
    }

    /// The id of a section, a heading or a term is usually made from its text, and says nothing of its purpose.
    private var isNamedAfterText: Bool {
        !isBlock || name == "dt" || children.first { $0.textLength > 0 }?.headingLevel != nil
    }
}

extension String {
    fileprivate func holds(_ stem: String) -> Bool {
        let bytes = utf8
        guard bytes.count >= stem.utf8.count else { return false }
        return bytes.indices.contains { bytes[$0...].starts(with: stem.utf8) }
    }
}
