import NewsbellEngine
import NewsbellPlatform
import NewsbellScreens

/// Collects events from other threads for the main thread. Only the newest snapshot is kept.
final class Inbox: Sendable {
    struct Contents {
        fileprivate var snapshot: Snapshot?
        fileprivate var otherEvents: [Event] = []
        /// Only the main thread may write to the terminal.
        var terminalSequences: [String] = []
        /// Work that needs the terminal to itself.
        var terminalJobs: [@Sendable () -> Void] = []

        var events: [Event] {
            guard let snapshot else { return otherEvents }
            return [.snapshot(snapshot)] + otherEvents
        }
    }

    let pipe: WakePipe = WakePipe()
    /// Nil while the inbox is empty.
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

    func post(terminalJob: @escaping @Sendable () -> Void) {
        change { $0.terminalJobs.append(terminalJob) }
    }

    /// Wakes the main thread without an event, since a load holds its own result.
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
