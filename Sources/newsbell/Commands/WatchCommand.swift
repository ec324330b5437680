import Feeds
import Store
import SystemCalls

/// Prints arrivals. Its marks are its own, so that it never takes an alert's bell from a reader.
struct WatchCommand: Sendable {
    let wiring: Wiring

    func run() async -> Bool {
        let feed = wiring.settings.firstFeed
        guard feed.pace != .local else {
            Console.complain("nothing arrives in \(feed.name); use newsbell list \(feed.name)")
            _exit(2)
        }
        var settings = wiring.newsroomSettings
        (settings.tabs, settings.loadsRows) = ([feed], false)
        let (outputs, continuation) = AsyncStream.makeStream(of: FeedViewModel.Output.self)
        let viewModel = FeedViewModel(
            settings: settings, memory: Memory(), feeds: wiring.services, items: wiring.services.hackerNews,
            store: SQLiteStore(path: nil), clock: wiring.clock
        ) { continuation.yield($0) }
        await viewModel.start()

        var (bells, isFailing) = (0, false)
        for await output in outputs {
            switch output {
            case .announcement(.arrival(let story, _)): wiring.print(story)
            case .announcement(.alert(let alert, let story)):
                Console.complain("alert: \(alert.headline(for: story))")
                if wiring.settings.notifies {
                    wiring.desktop.notify(alert.headline(for: story)).map(Console.sendToTerminal)
                }
            case .snapshot(let snapshot):
                if snapshot.bells > bells { Console.sendToTerminal("\u{07}") }
                bells = snapshot.bells
                if snapshot[feed].health == .current { isFailing = false }
                guard case .failing(_, _, let failure) = snapshot[feed].health, !isFailing else { continue }
                isFailing = true
                wiring.complain(of: failure, about: feed.name)
                // With no key, or a bad one, waiting cannot help.
                if !failure.isOutage, snapshot[feed].allowance?.nextRefresh == nil { return false }
            }
        }
        return true
    }
}
