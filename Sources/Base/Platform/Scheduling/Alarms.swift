/// Wakes sleeping tasks, from one thread that waits for the earliest of them. `Task.sleep` would start Dispatch's pool;
/// see `Worker`.
final class Alarms: Sendable {
    private struct Sleeper {
        let deadline: Instant
        let continuation: CheckedContinuation<Void, Never>
    }

    private struct State {
        var sleepers: [Int: Sleeper] = [:]
        var lastNumber: Int = 0
    }

    /// Nil if the timer cannot be created.
    static let shared: Alarms? = BootTimer().map(Alarms.init)

    private let timer: BootTimer
    private let state: Locked<State> = Locked(State())

    private init(timer: BootTimer) {
        self.timer = timer
        DetachedThread.start {
            while true {
                timer.wait()
                let now = Instant(seconds: Platform.secondsSinceBoot)
                self.wake { _, sleeper in sleeper.deadline <= now }
            }
        }
    }

    /// Returns early if the task is cancelled.
    func sleep(until deadline: Instant) async {
        let number = state.withLock { state in
            state.lastNumber += 1
            return state.lastNumber
        }
        await withTaskCancellationHandler {
            await withCheckedContinuation { continuation in
                state.withLock { $0.sleepers[number] = Sleeper(deadline: deadline, continuation: continuation) }
                // A cancellation before the sleeper was registered would have found nothing to wake.
                let isCancelled = Task.isCancelled
                wake { sleeper, _ in isCancelled && sleeper == number }
            }
        } onCancel: {
            wake { sleeper, _ in sleeper == number }
        }
    }

    /// Wakes the sleepers that are due, and sets the timer for the rest.
    private func wake(where isDue: (Int, Sleeper) -> Bool) {
        let due = state.withLock { state in
            let due = state.sleepers.filter(isDue)
            state.sleepers = state.sleepers.filter { due[$0.key] == nil }
            timer.set(to: state.sleepers.values.map(\.deadline).min().map { $0 - Instant(seconds: 0) })
            return due
        }
        for sleeper in due.values {
            sleeper.continuation.resume()
        }
    }
}
