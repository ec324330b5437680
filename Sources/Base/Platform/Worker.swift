import Dispatch

/// A thread that does its work in order, and stays for as long as the worker does.
///
/// Dispatch's own pool ends a thread after five idle seconds, and wakes each second to look at those that are left. For
/// a reader that mostly waits, that costs more than a third of its time.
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

        /// Nil once it is closed and nothing is left.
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
    /// For what screens load, so that a long article delays no arrival.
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
