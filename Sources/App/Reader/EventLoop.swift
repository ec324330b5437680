import NewsbellEngine
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellScreens
import NewsbellSettings
import NewsbellTerminal
import NewsbellWidgets

/// The main thread's loop: waits for input, updates the screens, paints, and runs their effects.
struct EventLoop {
    private let dependencies: Dependencies
    private let terminal: Terminal
    private let inbox: Inbox
    private let probe: GraphicsProbe
    private var reader: Reader
    private var runner: EffectRunner

    static func run(_ dependencies: Dependencies) -> Never {
        // The command may ask on the terminal, which is still the shell's.
        _ = dependencies.serverSync?.account.passwordCommand.map(dependencies.passwords.result)
        let inbox = Inbox()
        let terminal: Terminal
        do {
            terminal = try Terminal(environment: dependencies.environment, pipe: inbox.pipe)
        } catch {
            Console.complain(error.reason)
            _exit(1)
        }
        var loop = EventLoop(dependencies: dependencies, terminal: terminal, inbox: inbox)
        loop.runUntilQuit()
        let isAllKept = loop.finish()
        // Avoid `exit`, whose cleanup would race with the threads that are still running.
        _exit(isAllKept ? 0 : 1)
    }

    private init(dependencies: Dependencies, terminal: Terminal, inbox: Inbox) {
        self.dependencies = dependencies
        self.terminal = terminal
        self.inbox = inbox
        probe = GraphicsProbe(inbox: inbox)
        let feed = dependencies.configuration.firstFeed
        let source = dependencies.services.source(of: feed)
        // At a first start, the connections open while the library is being created.
        let isFirstStart = !dependencies.library.exists
        if isFirstStart {
            source?.prepareForFirstStories()
        }
        let viewModel = Self.makeViewModel(dependencies, canRing: terminal.canRing, inbox: inbox)
        if !isFirstStart, viewModel.firstSnapshot[feed].rows.isEmpty {
            source?.prepareForFirstStories()
        }
        runner = EffectRunner(dependencies: dependencies, terminal: terminal, inbox: inbox, viewModel: viewModel)
        let environment = Reader.Environment(
            services: ScreenServices(dependencies, colorCount: terminal.colorCount, probe: probe), routes: .installed,
            isDemo: dependencies.invocation.isDemo)
        reader = Reader(
            settings: dependencies.settings, environment: environment, snapshot: viewModel.firstSnapshot,
            size: terminal.size, time: dependencies.time)
        switch dependencies.invocation.subject {
        case .post(let post): inbox.post(.openItem(post))
        case .page(let url): inbox.post(.openPage(url))
        case .key, nil: break
        }
        if !dependencies.settingsWarnings.isEmpty {
            inbox.post(.notice(dependencies.settingsWarnings.joined(separator: "\n")))
        }
    }

    private static func makeViewModel(
        _ dependencies: Dependencies, canRing: @escaping @Sendable () -> Bool, inbox: Inbox
    ) -> FeedViewModel {
        let configuration = dependencies.configuration
        let start = EngineStart(configuration: configuration.feeds, attention: Attention(feed: configuration.firstFeed))
        let copier = OfflineCopier(dependencies.copier)
        Task(executorPreference: Worker.news) { await copier.start() }

        return FeedViewModel(
            start: start, services: dependencies.services, library: dependencies.library, clock: dependencies.clock,
            canRing: canRing
        ) { output in
            switch output {
            case .snapshot(let snapshot): inbox.post(.snapshot(snapshot))
            // The screens learn of an arrival from the snapshot.
            case .announcement(.arrival): break
            case .announcement(let announcement):
                inbox.post(.announcement(announcement))
                if case .receipt = announcement {
                    Task(executorPreference: Worker.news) { await copier.noteSave() }
                }
            }
        }
    }

    private mutating func runUntilQuit() {
        var inputs: [Terminal.Input] = []
        while true {
            let mail = inbox.take()
            let effects = update(inputs: inputs, events: mail.events)
            if let quit = effects.firstIndex(of: .quit) {
                runner.perform(effects[..<quit], for: reader)
                return
            }
            runner.runExactly(reader.loads)
            let frame = reader.frame
            terminal.paint(frame, theme: reader.configuration.theme)
            terminal.reportMouse(reader.configuration.usesMouse)
            mail.terminalSequences.forEach(terminal.send)
            probe.exchange(with: terminal)
            runner.perform(effects[...], for: reader)
            mail.terminalJobs.forEach { terminal.lend(to: $0) }
            let deadline = [frame.expiry, reader.nextDeadline].compactMap { $0 }.min()
            inputs = terminal.wait(until: deadline, clock: dependencies.clock)
        }
    }

    private mutating func update(inputs: [Terminal.Input], events: [Event]) -> [Effect] {
        var effects: [Effect] = []
        // Handle keys before events from other threads, so that the keys act on the frame that the user saw.
        for input in inputs {
            switch input {
            case .key(let key): effects += reader.update(.key(key), at: dependencies.time)
            case .resized(let size): effects += reader.update(.resize(size), at: dependencies.time)
            case .suspended: effects.append(.suspend)
            case .closed: effects.append(.quit)
            }
        }
        for event in events {
            effects += reader.update(event, at: dependencies.time)
        }
        if inputs.isEmpty && events.isEmpty {
            effects += reader.update(.wake, at: dependencies.time)
        }
        return effects
    }

    /// Returns true if no save or mark was lost.
    private mutating func finish() -> Bool {
        let closingEffects = reader.finish()
        runner.perform(closingEffects[...], for: reader)
        terminal.close()
        let unwrittenSettings = runner.finish()
        unwrittenSettings.forEach(Console.complain)
        let unwritten = dependencies.library.finish()
        if let unwritten {
            Console.complain(unwritten.report)
        }
        return unwritten?.isAnyLost != true
    }
}
