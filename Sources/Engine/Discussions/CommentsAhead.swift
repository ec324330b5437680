import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// Prefetches the first comments of a discussion that may be opened next, so that they show without a wait.
package final class CommentsAhead: Sendable {
    private struct Held {
        let comment: Comment
        let validator: String?
        let fetchedAt: Instant
    }

    /// About one screenful.
    private static let count: Int = 4
    private static let lifetime: Seconds = .minute

    private let services: ServiceDirectory
    private let clock: any TimeSource
    private let held: Locked<[StoryID: Held]> = Locked([:])

    package init(services: ServiceDirectory) {
        self.services = services
        clock = services.context.clock
    }

    /// Fetches in display order, one at a time, since each comment may have replies that come next.
    package func fetch(for story: Story) async {
        let now = clock.now.instant
        held.withLock { $0 = $0.filter { now - $0.value.fetchedAt < Self.lifetime } }
        var next = story.replies
        for _ in 0..<Self.count {
            guard !next.isEmpty, !Task.isCancelled, let comment = await comment(story.id.sibling(next.removeFirst()))
            else { return }
            next = comment.replies + next
        }
    }

    /// Removes and returns a prefetched comment, so that the next request for it reaches the service.
    func take(_ id: StoryID) -> Fetched<Comment>? {
        guard let found = held.withLock({ $0.removeValue(forKey: id) }),
            clock.now.instant - found.fetchedAt < Self.lifetime
        else {
            return nil
        }
        return .found(found.comment, validator: found.validator)
    }

    private func comment(_ id: StoryID) async -> Comment? {
        if let known = held.withLock({ $0[id] }) { return known.comment }
        guard let source = services.discussions(of: id.service) as? any PostByPostSource,
            case .found(let comment, let validator) = await source.comment(id.post, validator: nil)
        else { return nil }
        held.withLock { $0[id] = Held(comment: comment, validator: validator, fetchedAt: clock.now.instant) }
        return comment
    }
}
