import FoundationEssentials
import NewsbellHTTP
import Settings
import SystemCalls

// A write to a closed pipe or socket is then an error to handle, not the end of the program.
signal(SIGPIPE, SIG_IGN)
Platform.shareFreedMemoryBetweenThreads()

do {
    let invocation = try Invocation(Array(CommandLine.arguments.dropFirst()))
    if invocation.wantsHelp { Console.finish(printing: Usage.help) }
    if invocation.wantsVersion { Console.finish(printing: "newsbell \(newsbellVersion)") }
    if invocation.command == .config { Console.finish(printing: Usage.sampleSettings) }
    if invocation.command == .completions { Console.finish(printing: invocation.shell.completions) }

    let wiring = try Wiring(invocation: invocation, environment: ProcessInfo.processInfo.environment)
    switch invocation.command {
    case .read where isatty(STDOUT_FILENO) == 1 && isatty(STDIN_FILENO) == 1 && !invocation.wantsJSON:
        EventLoop.run(wiring)
    case .read, .list: Console.run(ListCommand(wiring: wiring).run)
    case .watch: Console.run(WatchCommand(wiring: wiring).run)
    case .comments: Console.run(CommentsCommand(wiring: wiring).run)
    case .sources: Console.run(SourcesCommand(wiring: wiring).run)
    case .status: exit(StatusCommand(wiring: wiring).run() ? 0 : 1)
    case .config, .completions: break
    }
} catch {
    Console.complain(error.message)
    exit(2)
}
