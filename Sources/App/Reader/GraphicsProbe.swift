import NewsbellPlatform
import NewsbellTerminal

/// Asks the terminal what it can show, once, when the first picture needs to know. The answers come in among the keys.
final class GraphicsProbe: Sendable {
    private struct State {
        var answers: GraphicsAnswers = GraphicsAnswers()
        var askedAt: Instant?
        var isQuestionDue: Bool = false
    }

    /// A terminal that has not answered by then gets text.
    private static let patience: Seconds = 1

    private let state: Locked<State> = Locked(State())
    private let inbox: Inbox
    private let clock: SystemClock = SystemClock()

    init(inbox: Inbox) {
        self.inbox = inbox
    }

    func answers() async -> GraphicsAnswers {
        let askedAt = state.withLock { state in
            state.isQuestionDue = state.isQuestionDue || state.askedAt == nil
            state.askedAt = state.askedAt ?? clock.now.instant
            return state.askedAt ?? .distantPast
        }
        inbox.wake()
        while !state.current.answers.isComplete, clock.now.instant < askedAt + Self.patience, !Task.isCancelled {
            await clock.sleep(until: clock.now.instant + 0.01)
        }
        return state.current.answers
    }

    /// The main thread calls this in each pass of the event loop.
    func exchange(with terminal: Terminal) {
        let isQuestionDue = state.withLock { state in
            defer { state.isQuestionDue = false }
            state.answers = terminal.graphics
            return state.isQuestionDue
        }
        if isQuestionDue { terminal.askAboutGraphics() }
    }
}
