import Feeds
import Screens
import SystemCalls
import Terminal

/// What other threads leave for the main one. Of snapshots, only the newest is kept.
final class Inbox: Sendable {
    struct Contents {
        var snapshot: Snapshot?
        var discussion: DiscussionSnapshot?
        var others: [Event] = []
        var notifications: [String] = []

        var events: [Event] {
            [snapshot.map(Event.snapshot), discussion.map(Event.discussion)].compactMap { $0 } + others
        }
    }

    let pipe: WakePipe = WakePipe()
    private let contents: Locked<Contents?> = Locked(nil)

    func post(_ change: (inout Contents) -> Void) {
        let wasEmpty = contents.withLock { contents in
            var changed = contents ?? Contents()
            change(&changed)
            defer { contents = changed }
            return contents == nil
        }
        if wasEmpty { pipe.wake() }
    }

    func post(_ event: Event) {
        post { $0.others.append(event) }
    }

    func take() -> Contents { contents.exchange(nil) ?? Contents() }
}
