import Feeds
import Screens
import SystemCalls
import Terminal

/// The main thread: wait, update the screens, paint, carry out what they asked for.
struct EventLoop {
    private let wiring: Wiring
    private let terminal: Terminal
    private let inbox: Inbox
    private var reader: Reader
    private var runner: EffectRunner

    static func run(_ wiring: Wiring) -> Never {
        let inbox = Inbox()
        do {
            var loop = EventLoop(
                wiring: wiring, terminal: try Terminal(environment: wiring.environment, pipe: inbox.pipe), inbox: inbox)
            loop.runUntilQuit()
        } catch {
            Console.complain(error.reason)
            _exit(1)
        }
        wiring.store.flush()
        // Not `exit`, whose clean-up would race with the threads still at work.
        _exit(0)
    }

    private init(wiring: Wiring, terminal: Terminal, inbox: Inbox) {
        let viewModel = FeedViewModel(
            settings: wiring.newsroomSettings, memory: wiring.store.recall(.all), feeds: wiring.services,
            items: wiring.services.hackerNews, store: wiring.store, clock: wiring.clock
        ) { output in
            switch output {
            case .snapshot(let snapshot): inbox.post { $0.snapshot = snapshot }
            case .announcement(.alert(let alert, let story)) where wiring.settings.notifies:
                inbox.post { $0.notifications.append(alert.headline(for: story)) }
            case .announcement: break
            }
        }
        let feed = wiring.settings.firstFeed
        if feed.pace == .live, viewModel.firstSnapshot[feed].rows.isEmpty {
            wiring.services.hackerNews.openConnections(9)
        }
        var options = Reader.Options()
        (options.isDemo, options.showsPictures) = (wiring.invocation.isDemo, wiring.settings.showsPictures)
        (self.wiring, self.terminal, self.inbox) = (wiring, terminal, inbox)
        reader = Reader(
            settings: wiring.newsroomSettings, options: options, snapshot: viewModel.firstSnapshot, size: terminal.size,
            moment: wiring.moment)
        runner = EffectRunner(wiring: wiring, terminal: terminal, inbox: inbox, viewModel: viewModel)
    }

    private mutating func runUntilQuit() {
        var inputs: [Terminal.Input] = []
        while true {
            // Keys come before the inbox, so that they act on what was painted.
            var effects = inputs.flatMap { handle($0) }
            let mail = inbox.take()
            for event in inputs.isEmpty && mail.events.isEmpty ? [.timePassed] : mail.events {
                effects += reader.update(event, at: wiring.moment)
            }
            if let quit = effects.firstIndex(of: .quit) {
                for effect in effects[..<quit] + reader.farewell { runner.perform(effect) }
                terminal.close()
                return runner.finish()
            }
            let frame = reader.frame
            terminal.paint(frame)
            for effect in effects { runner.perform(effect) }
            for text in mail.notifications { wiring.desktop.notify(text).map(terminal.send) }
            let due = [frame.expiresAt, reader.nextDue].compactMap { $0 }.min()
            inputs = terminal.wait(seconds: due.map { $0 - wiring.clock.now })
        }
    }

    private mutating func handle(_ input: Terminal.Input) -> [Effect] {
        switch input {
        case .key(let key): reader.update(.key(key), at: wiring.moment)
        case .resized(let size): reader.update(.resize(size), at: wiring.moment)
        case .suspended: [.suspend]
        case .closed: [.quit]
        }
    }
}
