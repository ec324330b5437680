import Desktop
import Dispatch
import Feeds
import Screens
import Services
import Settings
import Terminal
import Text

/// Carries out what the screens ask for, without ever making the main thread wait for the network or the disk.
struct EffectRunner {
    private let wiring: Wiring
    private let terminal: Terminal
    private let inbox: Inbox
    private let commands: AsyncStream<FeedCommand>.Continuation
    /// Work that should be done before the program ends.
    private let unfinished: DispatchGroup = DispatchGroup()
    private let fileQueue: DispatchQueue = DispatchQueue(label: "settings")
    private var discussionRefreshes: AsyncStream<Void>.Continuation?
    private var pictureTask: Task<Void, Never>?

    init(wiring: Wiring, terminal: Terminal, inbox: Inbox, viewModel: FeedViewModel) {
        let (stream, commands) = AsyncStream.makeStream(of: FeedCommand.self)
        (self.wiring, self.terminal, self.inbox, self.commands) = (wiring, terminal, inbox, commands)
        startAwaited { await viewModel.run(commands: stream) }
    }

    mutating func perform(_ effect: Effect) {
        switch effect {
        case .feed(let command): commands.yield(command)
        case .openDiscussion(let id, let story): openDiscussion(id, story: story)
        case .refreshDiscussion: discussionRefreshes?.yield()
        case .closeDiscussion(let id, let place):
            discussionRefreshes?.finish()
            wiring.store.record([.place(discussion: id, place)])
        case .open(let url): open(url)
        case .copy(let url): copy(url, saying: "Copied")
        case .loadPublishers:
            Task { [wiring, inbox] in inbox.post(.publishers(await wiring.services.newsAPI.publishers())) }
        case .loadPicture(let request):
            pictureTask?.cancel()
            pictureTask = request.map(loadPicture)
        case .savePreferences(let preferences, let previous): save(preferences, previous: previous)
        case .ring: terminal.ring()
        case .repaint: inbox.post(.resize(terminal.invalidate()))
        case .suspend: terminal.suspend()
        case .quit: break
        }
    }

    /// Lets the view models take in their last commands.
    func finish() {
        commands.finish()
        _ = unfinished.wait(timeout: .now() + 1)
    }

    private func startAwaited(_ work: @escaping @Sendable () async -> Void) {
        unfinished.enter()
        Task { [unfinished] in
            await work()
            unfinished.leave()
        }
    }

    private mutating func openDiscussion(_ id: Int, story: Story) {
        let (refreshes, continuation) = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))
        discussionRefreshes = continuation
        let viewModel = DiscussionViewModel(
            id: id, items: wiring.services.hackerNews, store: wiring.store, clock: wiring.clock
        ) {
            [inbox] snapshot in inbox.post { $0.discussion = snapshot }
        }
        startAwaited { await viewModel.run(story: story, refreshes: refreshes) }
    }

    private func open(_ url: String) {
        let browser = Browser(setting: wiring.settings.browser, desktop: wiring.desktop)
        switch browser.open(url, lendTerminal: terminal.lend, failedLater: { [inbox] in inbox.post(.notice($0)) }) {
        case .opened: break
        case .nowhereToOpen: copy(url, saying: "No browser here, so copied")
        case .failed(let message): inbox.post(.notice(message))
        }
    }

    private func copy(_ url: String, saying verb: String) {
        terminal.send(wiring.desktop.copy(url))
        inbox.post(.notice("\(verb): \(url)"))
    }

    private func loadPicture(_ request: PictureRequest) -> Task<Void, Never> {
        Task { [wiring, inbox, colors = terminal.colors] in
            let result = await Self.picture(request, colors: colors, wiring: wiring)
            if !Task.isCancelled { inbox.post(.picture(request, result)) }
        }
    }

    private static func picture(_ request: PictureRequest, colors: Int, wiring: Wiring) async -> Result<
        String, PictureFailure
    > {
        guard colors >= 8 else { return .failure(.noColors) }
        let bytes: [UInt8]
        do { bytes = try await wiring.services.pictures.bytes(at: request.url) } catch { return .failure(error) }
        do {
            let size = request.size
            return .success(
                try await Chafa(desktop: wiring.desktop).render(
                    bytes, columns: size.columns, rows: size.rows, colors: colors))
        } catch {
            return .failure(error == .notInstalled ? .noDecoder : error == .tooSlow ? .tooSlow : .notAPicture)
        }
    }

    private func save(_ preferences: NewsPreferences, previous: NewsPreferences) {
        fileQueue.async(group: unfinished) { [wiring, inbox] in
            do throws(UsageError) {
                try wiring.settingsFile?.save(preferences, previous: previous)
            } catch {
                inbox.post(.notice("Changed for this run only: \(error.message)"))
            }
        }
    }
}
