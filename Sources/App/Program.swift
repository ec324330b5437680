import FoundationEssentials
import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellSettings

/// Reads the command line, and runs the reader or the command that it names.
package enum Program {
    package static func main() -> Never {
        // Without these, a closed pipe or the user's limit on file sizes would end the program with no message.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)

        do {
            try start()
        } catch {
            Console.complain(error.message)
            exit(2)
        }
    }

    /// Returns the output of an invocation that needs no settings, no library and no network.
    private static func textToPrint(for invocation: Invocation, table: SettingsTable) -> String? {
        if invocation.wantsHelp {
            let usage = Usage(table: table)
            // In a terminal, the details would scroll the overview off the screen.
            guard let topic = invocation.helpTopic else {
                return isatty(STDOUT_FILENO) == 1 ? Usage.overview : usage.help
            }
            return usage.help(forCommand: topic) ?? usage.help
        }
        if invocation.wantsVersion { return "newsbell \(newsbellVersion)" }
        return switch invocation.command {
        case .config: Usage(table: table).sampleSettings
        case .completions: Completions(table: table).script(for: invocation.shell)
        default: nil
        }
    }

    private static func run(_ command: Command, with dependencies: Dependencies) -> Never {
        let hasTerminal = isatty(STDOUT_FILENO) == 1 && isatty(STDIN_FILENO) == 1
        if command == .reader, hasTerminal, !dependencies.invocation.wantsJSON {
            EventLoop.run(dependencies)
        }
        if command == .status {
            Console.run(StatusCommand(dependencies: dependencies).run)
        }
        dependencies.settingsWarnings.forEach(Console.complain)
        if let subject = dependencies.invocation.subject, let mark = dependencies.invocation.mark {
            Console.runToEnd(MarkCommand(dependencies: dependencies, subject: subject, mark: mark).run)
        }
        if let subject = dependencies.invocation.subject, command == .discussions {
            Console.run(DiscussionsCommand(dependencies: dependencies, subject: subject).run)
        }
        if case .post(let post) = dependencies.invocation.subject, command != .read {
            Console.run(CommentsCommand(dependencies: dependencies, id: post.id).run)
        }
        if let subject = dependencies.invocation.subject {
            Console.run(ReadCommand(dependencies: dependencies, subject: subject).run)
        }
        let subscriptions = SubscriptionCommands(dependencies: dependencies)
        let sync = SyncCommand(dependencies: dependencies)
        switch command {
        case .subscribe: Console.runToEnd(subscriptions.subscribe)
        case .unsubscribe: Console.runToEnd(subscriptions.unsubscribe)
        case .subscriptions: Console.run(subscriptions.list)
        case .import: Console.runToEnd(ImportCommand(dependencies: dependencies).run)
        case .markFeed: Console.runToEnd(MarkFeedCommand(dependencies: dependencies).run)
        case .export: Console.run(subscriptions.export)
        case .sync: Console.runToEnd(sync.run)
        case .download: Console.runToEnd { await sync.before { await DownloadCommand(dependencies: $0).run() } }
        case .forget: Console.runToEnd(ForgetCommand(dependencies: dependencies).run)
        case .watch: Console.run(WatchCommand(dependencies: dependencies).run)
        case .sources: Console.run(SourcesCommand(dependencies: dependencies).run)
        default: Console.run { await sync.before { await ListCommand(dependencies: $0).run() } }
        }
    }

    private static func start() throws(UsageError) -> Never {
        // Swift reads the arguments from /proc. Going on without them would ignore `--demo`, and use the network.
        guard CommandLine.arguments.first?.isEmpty == false else {
            throw UsageError("cannot read the arguments; is /proc mounted?")
        }
        let table = SettingsTable.installed
        let invocation = try Invocation(Array(CommandLine.arguments.dropFirst()), table: table)
        if let text = textToPrint(for: invocation, table: table) {
            Console.print(text)
            exit(0)
        }
        // Only what runs for days needs this. In other commands, the threads would wait for each other's allocations.
        if invocation.command == .reader || invocation.command == .watch {
            Platform.tuneAllocatorForLongRun()
        }

        let dependencies: Dependencies
        do {
            dependencies = try Dependencies(
                invocation: invocation, table: table, environment: ProcessInfo.processInfo.environment)
        } catch {
            if invocation.command == .status, !invocation.wantsJSON {
                Console.print(StatusCommand.settingsMistakeHint)
            }
            throw error
        }
        run(invocation.command, with: dependencies)
    }
}
