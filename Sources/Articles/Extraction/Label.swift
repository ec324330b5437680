import NewsbellMarkup

/// The purpose of an element, judged by its tag, its role and the words of its class.
enum Label {
    /// Marked as the article by schema.org's `articleBody`.
    case articleBody
    /// A container that may be the article.
    case content
    case none
    /// A fact about the article, such as its byline.
    case metadata
    /// Menus, advertisements, teasers and notices.
    case clutter
    case comments
    /// A notice about cookies, which can be the longest text on a page.
    case consent

    private static let clutterTags: Set<String> = ["nav", "aside", "footer", "dialog", "menu"]
    private static let clutterRoles: Set<String> = [
        "navigation", "complementary", "contentinfo", "banner", "dialog", "alertdialog", "menu", "menubar", "search",
        "toolbar", "tablist", "tooltip",
    ]
    private static let commentWords: Set<String> = [
        "comment", "comments", "commentlist", "disqus", "respond", "replies",
    ]
    private static let consentWords: Set<String> = ["consent", "cookie", "cookies", "gdpr", "onetrust"]
    private static let clutterWords: Set<String> = [
        "ad", "ads", "adv", "banner", "breadcrumb", "breadcrumbs", "carousel",
        "copyright", "cta", "disclaimer", "disclosure", "donate", "editsection",
        "feedback", "follow", "gallery", "latest", "login", "masthead", "menu", "modal", "nav", "navbar",
        "navbox", "navigation", "nocontent", "noprint", "outbrain", "overlay", "pager", "pagination", "popular",
        "popup", "print", "promo", "promotion", "rail", "rating", "recirc", "share", "sharedaddy", "sharing", "signup",
        "slideshow", "social", "sponsor",
        "sponsored", "subscribe", "subscription", "taboola", "tags", "teaser", "toc", "toolbar", "trending", "widget",
    ]
    /// Stems match inside a longer word too, as in `relatedposts`.
    private static let clutterStems: [String] = [
        "related", "sidebar", "newsletter", "dialog", "footer", "advert", "recommend",
    ]
    private static let metadataWords: Set<String> = [
        "author", "authors", "bio", "byline", "categories", "date", "dateline", "meta", "metadata", "published",
        "timestamp",
    ]
    /// Notes look like asides, but belong to the article.
    private static let noteWords: Set<String> = [
        "admonition", "caution", "footnote", "footnotes", "sidebarblock", "sidenote", "note", "tip", "warning",
    ]
    private static let contentWords: Set<String> = [
        "article", "body", "content", "entry", "markdown", "post", "prose", "story", "text",
    ]
    /// A class with one of these words describes the page or its subject, as `has-sidebar` and `tag-social` do.
    private static let describingWords: Set<String> = [
        "has", "with", "no", "is", "tag", "category", "hentry", "without",
    ]

    init(of element: Element) {
        if element["itemprop"]?.contains("articleBody") == true {
            self = .articleBody
        } else if Self.clutterTags.contains(element.name) || element["role"].map(Self.clutterRoles.contains) == true {
            self = element.labelWords.contains(where: Self.noteWords.contains) ? .none : .clutter
            if element.labelWords.contains(where: Self.consentWords.contains) {
                self = .consent
            }
        } else if ["html", "body", "pre", "code"].contains(element.name) || element.headingLevel != nil {
            self = .none
        } else if element.name == "figure", element.labelWords.contains("gallery") {
            // A blog's gallery is a figure in the text, whereas a news site's is a box with controls.
            self = .none
        } else if element.name == "main" {
            self = .content
        } else {
            self = Self.label(fromWords: Self.words(naming: element)) ?? (element.name == "article" ? .content : .none)
        }
    }

    var isUnwanted: Bool { ![.articleBody, .content, .none].contains(self) }

    private static func label(fromWords words: [String]) -> Label? {
        if words.contains(where: consentWords.contains) { return .consent }
        if words.contains(where: noteWords.contains) { return nil }
        if words.contains(where: { commentWords.contains($0) || $0.holds("comments") }) { return .comments }
        if words.contains(where: { clutterWords.contains($0) || clutterStems.contains(where: $0.holds) }) {
            return .clutter
        }
        if words.contains(where: metadataWords.contains) { return .metadata }
        return words.contains(where: contentWords.contains) ? .content : nil
    }

    private static func words(naming element: Element) -> [String] {
        var names = (element["class"] ?? "")[...].utf8.split { $0 <= 0x20 }
        // The id of a section, a heading or a term is usually made from its text, and says nothing of its purpose.
        let startsWithHeading = element.children.first { $0.textLength > 0 }?.headingLevel != nil
        let isNamedAfterText = !element.isBlock || element.name == "dt" || startsWithHeading
        if let id = element["id"], !isNamedAfterText || id == "comments" {
            names.append(id[...].utf8)
        }
        // A class with a colon or a bracket is a styling utility, such as `md:hidden`.
        let plainNames = names.filter { !$0.contains { $0 == UInt8(ascii: ":") || $0 == UInt8(ascii: "[") } }
        return plainNames.flatMap { String(Substring($0)).labelWords.prefix { !describingWords.contains($0) } }
    }
}

extension String {
    fileprivate func holds(_ stem: String) -> Bool {
        let bytes = utf8
        guard bytes.count >= stem.utf8.count else { return false }
        return bytes.indices.contains { bytes[$0...].starts(with: stem.utf8) }
    }
}
