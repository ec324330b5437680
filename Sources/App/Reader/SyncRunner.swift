import Dispatch
import NewsbellModel
import NewsbellPlatform
import NewsbellSync

/// Runs a `SyncAgent` for a reader or for `watch`, and passes it their calls in order.
struct SyncRunner: Sendable {
    private typealias Call = @Sendable (SyncAgent) async -> Void

    /// The longest that quitting or suspending waits for the agent. What it has not sent by then stays queued.
    private static let patience: Seconds = 2

    private let calls: AsyncStream<Call>.Continuation
    private let lastOptions: Locked<ServiceOptions?> = Locked(nil)
    private let isDemo: Bool

    /// `withTerminal` runs a job while no screen is drawn.
    init(
        dependencies: Dependencies, withTerminal: @escaping @Sendable (@escaping @Sendable () -> Void) -> Void,
        publish: @escaping @Sendable (SyncNews) -> Void
    ) {
        let passwords = dependencies.passwords
        let password: PasswordSource = { command in
            if let known = passwords.knownResult(of: command) { return known }
            return await withCheckedContinuation { continuation in
                withTerminal { continuation.resume(returning: passwords.result(of: command)) }
            }
        }
        let agent = SyncAgent(
            context: dependencies.services.context, home: dependencies.environment["HOME"], password: password,
            publish: publish)
        let (stream, calls) = AsyncStream.makeStream(of: Call.self)
        self.calls = calls
        isDemo = dependencies.invocation.isDemo
        dependencies.serverSync?.expectRound(options: dependencies.configuration.feeds.options)
        Task(executorPreference: Worker.news) {
            for await call in stream { await call(agent) }
        }
        configure(dependencies.configuration.feeds.options)
    }

    func configure(_ options: ServiceOptions) {
        guard !isDemo, lastOptions.exchange(options) != options else { return }
        calls.yield { await $0.configure(options) }
    }

    func noteLibraryChange() {
        calls.yield { await $0.noteLibraryChange() }
    }

    func refresh() {
        calls.yield { await $0.refresh() }
    }

    /// A process that was suspended in a round would keep all the others from syncing.
    func whileInterrupted(_ body: () -> Void) {
        wait { await $0.interrupt() }
        body()
        lastOptions.exchange(nil).map(configure)
    }

    func finish() {
        wait { await $0.finish() }
    }

    private func wait(for call: @escaping Call) {
        let done = DispatchSemaphore(value: 0)
        calls.yield { agent in
            await call(agent)
            done.signal()
        }
        _ = done.wait(timeout: .now() + Self.patience)
    }
}
