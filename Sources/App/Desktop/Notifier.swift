import NewsbellText

/// Sends desktop notifications.
package struct Notifier: Sendable {
    package struct Result: Equatable, Sendable {
        /// An escape sequence that the caller must send to the terminal. Nil if `notify-send` succeeded.
        package var terminalSequence: String?
        /// The reason why the user may not have seen the notification.
        package var problem: String?
    }

    private let desktop: Desktop

    package init(desktop: Desktop) {
        self.desktop = desktop
    }

    /// Blocks while `notify-send` or `tmux` runs.
    package func notify(_ text: String) -> Result {
        let line = text.cleanedLine
        guard desktop.hasDisplay else { return throughTerminal(line) }
        // The text is sent as the summary because a notification's body may be parsed as markup.
        switch desktop.run(["notify-send", "--app-name=newsbell", "--", line]) {
        case .succeeded:
            return Result()
        case .notInstalled:
            var result = throughTerminal(line)
            result.problem = "notify-send is not installed, so only the terminal was asked to notify"
            return result
        case .failed, .stillRunning:
            var result = throughTerminal(line)
            result.problem = "notify-send failed; check that a notification service is running"
            return result
        }
    }

    private func throughTerminal(_ line: String) -> Result {
        // The program's name comes first because some terminals treat a leading number as a command.
        let sequence = "\u{1B}]9;newsbell: \(line)\u{1B}\\"
        guard desktop.isInTmux else { return Result(terminalSequence: sequence) }
        let wrapped = "\u{1B}Ptmux;" + sequence.replacing("\u{1B}", with: "\u{1B}\u{1B}") + "\u{1B}\\"
        let problem = "tmux holds notifications back; add `set -g allow-passthrough all` to its settings (`on` in 3.3)"
        return Result(terminalSequence: wrapped, problem: isPassthroughOff ? problem : nil)
    }

    /// Before version 3.3, tmux has no such option and passes everything.
    private var isPassthroughOff: Bool {
        let query = ["tmux", "show-options", "-Apv", "allow-passthrough"]
        guard case .finished(let output) = CapturedRun(desktop: desktop, timeout: 3).run(query) else { return false }
        return output.trimmed == "off"
    }
}
