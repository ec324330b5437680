import Dispatch

/// A serial executor with one long-lived thread.
///
/// Dispatch's pool ends a thread after five idle seconds, and wakes every second to check the rest. In a reader that
/// mostly waits, that is more than a third of the CPU time.
package final class Worker: SerialExecutor, TaskExecutor {
    private final class Mailbox: Sendable {
        struct State {
            var work: [@Sendable () -> Void] = []
            var hasThread: Bool = false
            var isWaiting: Bool = false
            var isClosed: Bool = false
        }

        let state: Locked<State> = Locked(State())
        let wakeUp: DispatchSemaphore = DispatchSemaphore(value: 0)

        func run() {
            while let batch = takeWork() {
                batch.forEach { $0() }
                if batch.isEmpty {
                    wakeUp.wait()
                }
            }
        }

        /// Nil once the queue is closed and empty.
        private func takeWork() -> [@Sendable () -> Void]? {
            state.withLock { state in
                defer { state.work = [] }
                state.isWaiting = state.work.isEmpty
                return state.isClosed && state.work.isEmpty ? nil : state.work
            }
        }
    }

    /// For the view models and the services, which never block.
    package static let news: Worker = Worker()
    /// For loading the content of screens, so that a long article does not delay new stories.
    package static let screens: Worker = Worker()

    private let mailbox: Mailbox = Mailbox()

    /// The thread starts with the first work.
    package init() {}

    deinit {
        mailbox.state.withLock { $0.isClosed = true }
        mailbox.wakeUp.signal()
    }

    package func run(_ work: @escaping @Sendable () -> Void) {
        let before = mailbox.state.withLock { state in
            defer {
                state.work.append(work)
                state.hasThread = true
                state.isWaiting = false
            }
            return (hasThread: state.hasThread, isWaiting: state.isWaiting)
        }
        if !before.hasThread {
            DetachedThread.start(mailbox.run)
        } else if before.isWaiting {
            mailbox.wakeUp.signal()
        }
    }

    package func result<Value: Sendable>(of work: @escaping @Sendable () -> Value) async -> Value {
        await withCheckedContinuation { continuation in
            run { continuation.resume(returning: work()) }
        }
    }

    package func enqueue(_ job: consuming ExecutorJob) {
        let job = UnownedJob(job)
        run {
            job.runSynchronously(isolatedTo: self.asUnownedSerialExecutor(), taskExecutor: self.asUnownedTaskExecutor())
        }
    }
}
