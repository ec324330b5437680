import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// Runs the user's command for the sync password, once for each command, and keeps the result in memory.
final class PasswordCommand: Sendable {
    private static let variable: String = "NEWSBELL_PASSWORD_COMMAND"
    private static let longestOutput: Int = 1 << 16

    private let desktop: Desktop
    private let results: Locked<[String: Result<String, Failure>]> = Locked([:])

    init(desktop: Desktop) {
        self.desktop = desktop
    }

    /// Nil until the command has run.
    func knownResult(of command: String) -> Result<String, Failure>? {
        results.withLock { $0[command] }
    }

    /// Blocks while the command runs. The command may use the terminal, so no screen must be drawn meanwhile.
    @discardableResult
    func result(of command: String) -> Result<String, Failure> {
        let result = knownResult(of: command) ?? run(command)
        results.withLock { $0[command] = result }
        return result
    }

    /// The password is the first line, as `pass` prints it.
    private func run(_ command: String) -> Result<String, Failure> {
        func failure(_ cause: String) -> Result<String, Failure> {
            .failure(.refused(advice: "sync-password-command " + cause))
        }
        // A pipe would stay open for as long as any agent that the command starts.
        guard let output = Platform.makeMemoryFile(holding: []) else { return failure("could not be started") }
        defer { close(output) }
        // The command may hold the password itself, and any user can read a command line.
        let child = ChildProcess(
            ["/bin/sh", "-c", "set -- \"$\(Self.variable)\"; unset \(Self.variable); eval \"$1\""],
            environment: desktop.environment.merging([Self.variable: command]) { $1 },
            attachment: .terminal(output: output))
        switch child?.waitForEnding() {
        case .status(0): break
        case .status(let status): return failure("ended with status \(status)")
        case .signal: return failure("was interrupted")
        case nil: return failure("could not be started")
        }
        lseek(output, 0, SEEK_SET)
        let text = String(decoding: Descriptor.readToEnd(output, limit: Self.longestOutput) ?? [], as: UTF8.self)
        return String(text.prefix { !$0.isNewline }).nonEmpty.map(Result.success) ?? failure("printed no password")
    }
}
