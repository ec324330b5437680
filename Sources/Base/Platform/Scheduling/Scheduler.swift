/// An actor's background work and its one timer. The actor owns the scheduler, and every result comes back on it.
///
/// Cancelling happens on the actor too, so the result of cancelled work is never delivered.
package final class Scheduler<Key: Hashable & Sendable> {
    private enum Slot: Hashable {
        case work(Key)
        case timer
    }

    private let clock: any TimeSource
    private var tasks: KeyedTasks<Slot> = KeyedTasks()
    private var timerDeadline: Instant = .distantFuture

    package init(clock: any TimeSource) {
        self.clock = clock
    }

    /// The number of running tasks, including the timer.
    package var taskCount: Int { tasks.count }

    /// Runs `work` off the actor, in place of any earlier work with this key, and passes its result to `receive`.
    package func start<Value: Sendable>(
        _ key: Key, on owner: isolated some Actor, then receive: @escaping (Value) -> Void,
        work: @escaping @Sendable () async -> Value
    ) {
        run(.work(key), on: owner, then: receive, work: work)
    }

    /// Calls `wake` at the deadline, unless an earlier wake-up is already set. The owner sets the next deadline after
    /// each wake-up, which is cheaper than replacing the timer on every event.
    package func wake(at deadline: Instant?, on owner: isolated some Actor, _ wake: @escaping () -> Void) {
        guard let deadline, deadline < timerDeadline else { return }
        timerDeadline = deadline
        let fire: (()) -> Void = { [self] _ in
            timerDeadline = .distantFuture
            wake()
        }
        run(.timer, on: owner, then: fire) { [clock] in await clock.sleep(until: deadline) }
    }

    package func cancel(_ key: Key) {
        tasks.cancel(.work(key))
    }

    package func cancelAll() {
        tasks.cancelAll()
        timerDeadline = .distantFuture
    }

    private func run<Value: Sendable>(
        _ slot: Slot, on owner: isolated some Actor, then receive: @escaping (Value) -> Void,
        work: @escaping @Sendable () async -> Value
    ) {
        let task = Task {
            // Capturing the owner makes this task run on its executor.
            owner.assertIsolated()
            let value = await withTaskExecutorPreference(Worker.news, operation: work)
            guard !Task.isCancelled else { return }
            tasks.removeFinished(slot)
            receive(value)
        }
        tasks.add(task, for: slot)
    }
}
