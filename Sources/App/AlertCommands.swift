import Dispatch
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform

/// Runs the user's `on-alert` command, a few at a time, so that hundreds of alerts do not start as many processes.
struct AlertCommands: Sendable {
    /// A command that runs longer, such as a player, is left running and gives up its turn.
    private static let longestTurn: Seconds = 10

    private let dependencies: Dependencies
    private let turns: ConcurrencyLimit = ConcurrencyLimit(4)
    private let unstarted: DispatchGroup = DispatchGroup()

    init(dependencies: Dependencies) {
        self.dependencies = dependencies
    }

    /// Does nothing if any process has run the command for this alert.
    func run(_ command: String, for alert: Alert, on story: Story, report: @escaping @Sendable (String) -> Void) {
        unstarted.enter()
        Task(executorPreference: Worker.screens) {
            await turns.run {
                guard await dependencies.library.claimCommand(for: alert) else { return unstarted.leave() }
                var marks = await dependencies.marks(of: [story])
                marks.apply(.alerted(alert))
                let ending = await dependencies.start(command, on: story, marks: marks) { report("on-alert: " + $0) }
                unstarted.leave()
                _ = await dependencies.waiting(atMost: Self.longestTurn) { await ending.first { true } }
            }
        }
    }

    /// Blocks until every command has started. `onDelay` is called first if that takes a while.
    func finish(onDelay: () -> Void) {
        guard unstarted.wait(timeout: .now() + 1) == .timedOut else { return }
        onDelay()
        unstarted.wait()
    }
}
