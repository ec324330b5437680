import NewsbellLibrary
import NewsbellModel

extension ServiceDirectory {
    /// Deeper than any thread that can be shown, so that only a cycle of parents reaches it.
    private static let longestLineage: Int = 1000

    /// Finds a link's liveliest discussion on the main site. Falls back on a stored one while that is unreachable.
    package func discussion(ofLink url: String) async -> Result<DiscussionLink, Failure> {
        guard let finder = finders.first(where: { $0.site == catalog.mainSite }),
            let site = catalog.site(of: finder.site)
        else { return .failure(.refused(advice: "No service has discussions")) }

        switch await finder.stories(withLink: url) {
        case .success(let stories):
            let liveliest = stories.max { $0.comments ?? 0 < $1.comments ?? 0 }?.discussion
            return liveliest.map(Result.success)
                ?? .failure(.refused(advice: "\(site.title) has no discussion of this link"))
        case .failure(let failure):
            let stored = failure.isOutage ? await context.library.discussion(ofLink: url) : nil
            return stored.map(Result.success) ?? .failure(failure)
        }
    }

    /// Returns the discussion that a post starts or belongs to.
    package func discussion(holding post: PostReference) async -> Result<DiscussionLink, Failure> {
        guard let site = catalog.site(of: post.id.service) else {
            return .failure(.refused(advice: "It has no discussion"))
        }
        if let stored = await context.library.thread(from: post.id)?.story?.discussion {
            return .success(DiscussionLink(id: stored.id, comment: post.comment ?? stored.comment, url: stored.url))
        }
        return await place(of: post.id).map { story in
            DiscussionLink(
                id: story.id, comment: post.comment ?? story.comment, url: site.address(story.id.post, story.id.post))
        }
    }

    private func place(of post: StoryID) async -> Result<PostReference, Failure> {
        if let source = discussions(of: post.service) as? any WholeThreadSource {
            return await source.place(of: post.post)
        }
        return await root(of: post).map { PostReference(post.sibling($0), comment: $0 == post.post ? nil : post.post) }
    }

    /// Finds the story above a comment, at one request for each ancestor.
    private func root(of post: StoryID) async -> Result<PostID, Failure> {
        guard let source = discussions(of: post.service) as? any PostByPostSource else { return .success(post.post) }

        var current = post.post
        var passed: Set<PostID> = []
        while passed.insert(current).inserted, passed.count <= Self.longestLineage {
            switch await source.comment(current, validator: nil) {
            case .found(let comment, _):
                guard let parent = comment.parent else { return .success(current) }
                current = parent
            case .failed(let failure):
                return .failure(failure)
            case .missing, .forgotten, .unchanged:
                return .failure(source.failure(forUnknown: current))
            }
        }
        return .failure(.invalidReply("the comment's parents lead to no story"))
    }
}
