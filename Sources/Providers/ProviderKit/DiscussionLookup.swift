import NewsbellModel

extension ServiceDirectory {
    /// Deeper than any thread that can be shown, so that only a cycle of parents reaches it.
    private static let longestLineage: Int = 1000

    /// Resolves a bare number to a post of the first service that has discussions.
    package func post(numbered number: Int) -> StoryID? {
        let service = catalog.services.first { discussions(of: $0.id) != nil }
        return number > 0 ? service.map { StoryID(service: $0.id, key: String(number)) } : nil
    }

    /// Returns the story or comment at a web address, if any service recognizes the address.
    package func post(atAddress address: String) -> StoryID? {
        catalog.services.lazy.compactMap { service in
            discussions(of: service.id)?.post(atAddress: address).map {
                StoryID(service: service.id, key: $0.description)
            }
        }.first
    }

    /// Returns the discussion that a post starts or belongs to. A comment costs one request per ancestor.
    package func discussion(holding post: StoryID) async -> Result<DiscussionLink, Failure> {
        guard let source = discussions(of: post.service) else {
            return .failure(.refused(advice: "It has no discussion"))
        }
        var current = post.post
        var passed: Set<PostID> = []
        while passed.insert(current).inserted, passed.count <= Self.longestLineage {
            switch await source.comment(current, validator: nil) {
            case .found(let comment, _):
                guard let parent = comment.parent else {
                    let start = current == post.post ? nil : post.post
                    return .success(
                        DiscussionLink(id: post.sibling(current), comment: start, url: source.address(of: current)))
                }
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
