import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// The first comments of a discussion that may be opened next, so that they show without a wait.
package final class CommentsAhead: Sendable {
    private struct Held {
        let comment: Comment
        let validator: String?
        let fetchedAt: Instant
    }

    /// About a screen.
    private static let count: Int = 4
    private static let lifetime: Seconds = .minute

    private let source: any DiscussionSource
    private let clock: any TimeSource
    private let held: Locked<[Int: Held]> = Locked([:])

    package init(source: any DiscussionSource, clock: any TimeSource) {
        self.source = source
        self.clock = clock
    }

    /// They come in display order, each after the one before, which may have replies.
    package func fetch(for story: Story) async {
        let now = clock.now.instant
        held.withLock { $0 = $0.filter { now - $0.value.fetchedAt < Self.lifetime } }
        var next = story.replies
        for _ in 0..<Self.count {
            guard !next.isEmpty, !Task.isCancelled, let comment = await comment(next.removeFirst()) else { return }
            next = comment.replies + next
        }
    }

    /// A comment is given once, so that asking again reaches the service.
    func take(_ id: Int) -> Fetched<Comment>? {
        guard let found = held.withLock({ $0.removeValue(forKey: id) }),
            clock.now.instant - found.fetchedAt < Self.lifetime
        else {
            return nil
        }
        return .found(found.comment, validator: found.validator)
    }

    private func comment(_ id: Int) async -> Comment? {
        if let known = held.withLock({ $0[id] }) { return known.comment }
        guard case .found(let comment, let validator) = await source.comment(id, validator: nil) else { return nil }
        held.withLock { $0[id] = Held(comment: comment, validator: validator, fetchedAt: clock.now.instant) }
        return comment
    }
}
