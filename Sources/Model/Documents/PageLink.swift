import NewsbellText

/// An address to fetch, and where it came from. The origin decides whether a private address is allowed.
package struct PageLink: Equatable, Sendable {
    package enum Origin: Equatable, Sendable {
        case user
        case story(StoryID)
        /// The page at this address.
        case page(String)
    }

    package let url: String
    package let origin: Origin

    package init(_ url: String, from origin: Origin) {
        self.url = url
        self.origin = origin
    }

    /// The key of the stored article. A password that the user has typed is never stored.
    package var storedURL: String { origin == .user ? url.withoutPassword : url }
}

extension ServiceID {
    /// The service of a page that was opened by its address. The address is also the story's key.
    package static let page: ServiceID = ServiceID("page")
}

extension Story {
    /// Nil for a story that is only text or only a recording, and for a comment.
    package var pageLink: PageLink? {
        guard let url, !isComment, url != media?.url else { return nil }
        return PageLink(url, from: .story(id))
    }

    /// Creates a story for a page that no feed lists, so that the page can be marked and saved.
    package init(page url: String, article: Article? = nil) {
        self.init(id: StoryID(service: .page, key: url), title: article?.title ?? url.limited(to: Self.longestTitle))
        self.url = url
        author = article?.author
        time = article?.time
    }
}
