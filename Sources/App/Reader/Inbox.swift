import NewsbellEngine
import NewsbellPlatform
import NewsbellScreens

/// What other threads leave for the main one. Of snapshots, only the newest is kept.
final class Inbox: Sendable {
    struct Contents {
        fileprivate var snapshot: Snapshot?
        fileprivate var otherEvents: [Event] = []
        /// Only the main thread may write to the terminal.
        var terminalSequences: [String] = []

        var events: [Event] {
            guard let snapshot else { return otherEvents }
            return [.snapshot(snapshot)] + otherEvents
        }
    }

    let pipe: WakePipe = WakePipe()
    /// Nil once the main thread has taken all there was.
    private let contents: Locked<Contents?> = Locked(nil)

    func post(_ event: Event) {
        change { contents in
            if case .snapshot(let snapshot) = event {
                contents.snapshot = snapshot
            } else {
                contents.otherEvents.append(event)
            }
        }
    }

    func post(terminalSequence: String) {
        change { $0.terminalSequences.append(terminalSequence) }
    }

    /// For a load, which keeps its value itself.
    func wake() {
        change { _ in }
    }

    func take() -> Contents {
        contents.exchange(nil) ?? Contents()
    }

    private func change(_ body: (inout Contents) -> Void) {
        let wasEmpty = contents.withLock { stored in
            let wasEmpty = stored == nil
            var contents = stored.take() ?? Contents()
            body(&contents)
            stored = contents
            return wasEmpty
        }
        if wasEmpty {
            pipe.wake()
        }
    }
}
