import NewsbellModel
import NewsbellText

/// Describes how a service names its stories and comments. No request is needed for any of this.
package struct DiscussionSite: Sendable {
    package enum IDs: Sendable {
        /// A bare number is a story of this site, so only one site can have such ids.
        case numbers
        /// The user writes an id as `SERVICE:KEY`.
        case qualified
    }

    /// The site's name on screen.
    package let title: String
    let ids: IDs
    let post: @Sendable (_ address: String) -> (post: PostID, comment: PostID?)?
    /// Returns the web address of a post in a discussion.
    package let address: @Sendable (_ post: PostID, _ discussion: PostID) -> String

    package init(
        title: String, ids: IDs, post: @escaping @Sendable (_ address: String) -> (post: PostID, comment: PostID?)?,
        address: @escaping @Sendable (_ post: PostID, _ discussion: PostID) -> String
    ) {
        self.title = title
        self.ids = ids
        self.post = post
        self.address = address
    }
}

/// A post as an id or an address names it.
package struct PostReference: Equatable, Sendable {
    /// A story, or a comment of a service that can fetch one alone.
    package let id: StoryID
    /// The comment to start at, if the address names one after `#`.
    package let comment: PostID?

    package init(_ id: StoryID, comment: PostID? = nil) {
        self.id = id
        self.comment = comment
    }
}

extension FeedCatalog {
    /// The service whose ids are bare numbers. The comments key asks only this one about a link.
    var mainSite: ServiceID? { services.first { $0.site?.ids == .numbers }?.id }

    package func site(of service: ServiceID) -> DiscussionSite? {
        services.first { $0.id == service }?.site
    }

    /// A story's id as commands print it and take it.
    package func name(of id: StoryID) -> String {
        site(of: id.service)?.ids == .qualified ? id.qualifiedName : id.key
    }

    /// Every id that a key could stand for when the user types it without its service.
    package func ids(withKey key: String) -> [StoryID] {
        let candidates = services.filter { $0.site?.ids != .qualified }.map(\.id) + [.page]
        return candidates.map { StoryID(service: $0, key: key) }
    }

    package func post(numbered text: String) -> PostReference? {
        guard let number = Int(text), number > 0, let mainSite else { return nil }
        return PostReference(StoryID(service: mainSite, key: String(number)))
    }

    package func post(atAddress address: String) -> PostReference? {
        for service in services {
            guard let (post, comment) = service.site?.post(address) else { continue }
            return PostReference(StoryID(service: service.id, key: post.description), comment: comment)
        }
        return nil
    }

    /// Reads a number, a qualified id or an address.
    package func post(named text: String) -> PostReference? {
        guard let id = StoryID(qualifiedName: text), site(of: id.service)?.ids == .qualified else {
            return post(numbered: text) ?? post(atAddress: text)
        }
        return id.key.isPlainKey ? PostReference(id) : nil
    }
}

extension String {
    /// Whether this is short and has only ASCII letters and digits, so that it is safe in a path and on screen.
    package var isPlainKey: Bool {
        (1...32).contains(utf8.count) && allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber) }
    }
}
