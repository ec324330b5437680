import NewsbellModel

extension ServiceDirectory {
    /// Deeper than any thread that can be shown, so that only a ring of parents gets there.
    private static let longestLineage: Int = 1000

    /// The discussion that an item starts or belongs to. For a comment, that takes a request for each of its parents.
    package func discussion(holding item: Int) async -> Result<DiscussionLink, Failure> {
        guard let source = discussions else { return .failure(.refused(advice: "No service has discussions")) }
        var current = item
        var passed: Set<Int> = []
        while passed.insert(current).inserted, passed.count <= Self.longestLineage {
            switch await source.comment(current, validator: nil) {
            case .found(let comment, _):
                guard let parent = comment.parent else {
                    let start = current == item ? nil : item
                    return .success(DiscussionLink(id: current, comment: start, url: source.address(ofItem: current)))
                }
                current = parent
            case .failed(let failure):
                return .failure(failure)
            case .missing, .forgotten, .unchanged:
                return .failure(source.failure(forUnknownItem: current))
            }
        }
        return .failure(.invalidReply("the comment's parents lead to no story"))
    }
}
