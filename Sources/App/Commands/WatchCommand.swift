import NewsbellEngine
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellSettings

/// Prints arrivals.
struct WatchCommand: Sendable {
    let dependencies: Dependencies
    private let alertCommands: AlertCommands

    init(dependencies: Dependencies) {
        self.dependencies = dependencies
        alertCommands = AlertCommands(dependencies: dependencies)
    }

    private var feed: Feed { dependencies.configuration.firstFeed }
    private var reporter: Reporter { Reporter(dependencies: dependencies) }

    func run() async -> Bool {
        guard !feed.isLocal else {
            Console.complain("nothing arrives in \(feed.name); use newsbell list \(feed.name)")
            _exit(2)
        }
        let (outputs, continuation) = AsyncStream.makeStream(of: FeedViewModel.Output.self)
        let viewModel = FeedViewModel(
            start: start, services: dependencies.services, library: library, clock: dependencies.clock,
            publish: { continuation.yield($0) })
        await viewModel.start()
        let sync = dependencies.showsServerFeeds ? startSyncing(for: viewModel) : nil
        dependencies.library.onChange {
            Task { await viewModel.handle(.libraryChanged) }
            sync?.noteLibraryChange()
        }

        var bells = 0
        var reported: Failure?
        var reportedProblems: Set<String> = []
        for await output in outputs {
            switch output {
            case .announcement(let announcement):
                await print(announcement)
            case .snapshot(let snapshot):
                if snapshot.bells > bells {
                    Console.sendToTerminal("\u{07}")
                }
                bells = snapshot.bells
                let problems = snapshot[feed].problems.map(\.sentence)
                problems.filter { !reportedProblems.contains($0) }.forEach(Console.complain)
                reportedProblems = Set(problems)
                guard !problems.isEmpty || reportHealth(of: snapshot[feed], reported: &reported) else { return false }
            }
        }
        return true
    }

    /// An in-memory library if none exists and the feed needs none, so that watching leaves no files behind.
    private var library: Library {
        let isNeeded = dependencies.library.exists || feed.kind.libraryList != nil
        return isNeeded ? dependencies.library : Library(.memory, clock: dependencies.clock, plainText: \.plainText)
    }

    private func startSyncing(for viewModel: FeedViewModel) -> SyncRunner {
        let reported = Locked<[String]>([])
        return SyncRunner(dependencies: dependencies, withTerminal: DetachedThread.start) { [configuration] news in
            let earlier = reported.exchange(news.failures)
            news.failures.filter { !earlier.contains($0) }.forEach(Console.complain)
            var updated = configuration
            updated.options.serverFeeds = news.serverFeeds
            Task { [updated] in await viewModel.handle(.configure(updated)) }
        }
    }

    private var configuration: FeedConfiguration {
        var configuration = dependencies.configuration.feeds
        configuration.tabs = [feed]
        configuration.watched = []
        return configuration
    }

    private var start: EngineStart {
        var attention = Attention(feed: feed)
        attention.showsRows = false
        return EngineStart(configuration: configuration, attention: attention, isObserver: true)
    }

    private func print(_ announcement: Announcement) async {
        switch announcement {
        case .arrival(let story, _):
            let marks = await dependencies.marks(of: [story])
            if dependencies.configuration.feeds.shows(story, in: feed, marks: marks) {
                await StoryPrinter(dependencies: dependencies, marks: marks).print(story)
            }
        case .alert(let alert, let story):
            Console.complain("alert: \(alert.headline(for: story))")
            if let command = dependencies.configuration.alertCommand {
                alertCommands.run(command, for: alert, on: story, report: Console.complain)
            }
            if dependencies.configuration.notifies {
                notify(alert.headline(for: story))
            }
        case .missedAlert, .receipt, .reopenTab:
            break
        }
    }

    private func notify(_ text: String) {
        DetachedThread.start {
            let result = Notifier(desktop: dependencies.desktop).notify(text)
            result.terminalSequence.map(Console.sendToTerminal)
            result.problem.map(Console.complain)
        }
    }

    /// Reports an outage or a refusal once. Returns false if watching should stop.
    private func reportHealth(of snapshot: FeedSnapshot, reported: inout Failure?) -> Bool {
        switch snapshot.health {
        case .current:
            reported = nil
        case .failing(_, _, let failure) where failure.isOutage != reported?.isOutage:
            reported = failure
            reporter.complain(of: failure, about: feed.name)
            // Waiting cannot fix a missing or invalid API key.
            return failure.isOutage || snapshot.allowance?.nextRefresh != nil
        case .failing, .loading:
            break
        }
        return true
    }
}
