import Dispatch
import NewsbellEngine
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellScreens
import NewsbellSettings
import NewsbellTerminal
import NewsbellText
import NewsbellWidgets

/// Runs the screens' effects, on other threads wherever the network or the disk is involved.
struct EffectRunner {
    private let dependencies: Dependencies
    private let terminal: Terminal
    private let inbox: Inbox
    private let commands: AsyncStream<FeedCommand>.Continuation
    private let links: LinkOpener
    private var loads: LoadRunner
    /// Tracks the view models and the loads, which make final writes when they end.
    private let running: DispatchGroup = DispatchGroup()
    private let settings: SettingsKeeper
    private let alertCommands: AlertCommands
    private let sync: SyncRunner
    private let notificationQueue: DispatchQueue = DispatchQueue(label: "notifications")

    init(dependencies: Dependencies, terminal: Terminal, inbox: Inbox, viewModel: FeedViewModel) {
        let (stream, commands) = AsyncStream.makeStream(of: FeedCommand.self)
        self.dependencies = dependencies
        self.terminal = terminal
        self.inbox = inbox
        self.commands = commands
        links = LinkOpener(desktop: dependencies.desktop, terminal: terminal, inbox: inbox, commands: commands)
        settings = SettingsKeeper(dependencies: dependencies, inbox: inbox)
        alertCommands = AlertCommands(dependencies: dependencies)
        loads = LoadRunner(unfinished: running, wake: inbox.wake)
        sync = SyncRunner(dependencies: dependencies, withTerminal: inbox.post(terminalJob:)) { inbox.post(.sync($0)) }
        dependencies.library.onChange { [sync] in
            commands.yield(.libraryChanged)
            sync.noteLibraryChange()
        }
        running.enter()
        Task(executorPreference: Worker.news) { [running] in
            await viewModel.run(commands: stream)
            running.leave()
        }
    }

    mutating func runExactly(_ wanted: [any BackgroundLoad]) {
        loads.runExactly(wanted)
    }

    func perform(_ effects: ArraySlice<Effect>, for reader: Reader) {
        dependencies.userAgent.setName(reader.configuration.userAgent)
        sync.configure(reader.configuration.feeds.options)
        for effect in effects {
            switch effect {
            case .feed(let command):
                commands.yield(command)
                if command == .refresh { sync.refresh() }
            case .open(let url, let story):
                open(url, reading: story, for: reader)
            case .play(let media, let story):
                open(media.url, playing: media.kind, reading: story, for: reader)
            case .copy(let url):
                links.copy(url)
            case .copyText(let text):
                links.copy(text: text)
            case .notify(let text):
                notify(text)
            case .refresh(let load):
                loads.refresh(load)
            case .store(let change):
                dependencies.library.record([.mark(change)])
            case .saveSettings(let changes):
                settings.save(changes)
            case .run(let command, let story, let alert, let selection):
                run(command, on: story, for: alert, selection: selection, marks: reader.snapshot.marks)
            case .ring:
                terminal.ring()
            case .repaint:
                inbox.post(.resize(terminal.invalidate()))
            case .suspend:
                sync.whileInterrupted { dependencies.library.whileIdle(terminal.suspend) }
            case .quit:
                break
            }
        }
    }

    /// Waits for the view models to handle their last commands. Returns a line for each unwritten setting.
    mutating func finish() -> [String] {
        links.finish()
        commands.finish()
        loads.runExactly([])
        _ = running.wait(timeout: .now() + 2)
        sync.finish()
        alertCommands.finish { Console.complain("starting the remaining on-alert commands") }
        return settings.finish()
    }

    private func open(_ url: String, playing kind: Media.Kind? = nil, reading story: Story?, for reader: Reader) {
        let browser = Browser(setting: reader.configuration.browser, desktop: dependencies.desktop)
        links.open(
            url, with: kind.map { browser.playing($0, player: reader.configuration.player) } ?? browser, reading: story,
            wasRead: story.map { reader.snapshot.marks[$0.id].isRead } ?? false)
    }

    private func notify(_ text: String) {
        let notifier = Notifier(desktop: dependencies.desktop)
        notificationQueue.async { [inbox, canSend = terminal.takesModernSequences] in
            let result = notifier.notify(text)
            if let sequence = result.terminalSequence {
                inbox.post(terminalSequence: sequence)
            }
            if let problem = result.problem {
                inbox.post(.notice(problem))
            } else if result.terminalSequence != nil, !canSend {
                inbox.post(.notice("This terminal cannot show notifications"))
            }
        }
    }

    private func run(_ command: String, on story: Story, for alert: Alert?, selection: String?, marks: Marks) {
        let report: @Sendable (String) -> Void = { [inbox] in inbox.post(.notice($0)) }
        if let alert { return alertCommands.run(command, for: alert, on: story, report: report) }
        Task(executorPreference: Worker.screens) { [dependencies] in
            await dependencies.start(command, on: story, selection: selection, marks: marks, report: report)
        }
    }
}
