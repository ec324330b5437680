import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Keeps syncing while a reader runs. Each process has an agent, and they share one schedule through the library.
package actor SyncAgent {
    private enum Job: CaseIterable {
        case server, folder
        /// Loads the sync status, which any process may have written.
        case news
    }

    /// Marks that are made in a row go out together.
    private static let sendingDelay: Seconds = 1
    private static let folderPeriod: Seconds = 5
    /// How soon to look again while another process is in a round.
    private static let busyDelay: Seconds = 3
    /// How soon to try again after a failure, while changes wait.
    private static let retryDelay: Seconds = 15

    private let context: ServiceContext
    private let home: String?
    private let password: PasswordSource
    private let publish: @Sendable (SyncNews) -> Void
    private let scheduler: Scheduler<Job>

    private var options: ServiceOptions = ServiceOptions()
    private var server: ServerSync?
    private var folder: FolderSync?
    private var dueTimes: [Job: Instant] = [:]
    private var running: Set<Job> = []
    private var isDemanded: Bool = false
    /// False until this agent has looked at the server's schedule. An error in the library is then from another run.
    private var hasLooked: Bool = false

    private var serverFailures: [String] = []
    private var folderFailure: String?
    private var feedsVersion: Int?
    private var news: SyncNews = SyncNews()

    package init(
        context: ServiceContext, home: String?, password: @escaping PasswordSource,
        publish: @escaping @Sendable (SyncNews) -> Void
    ) {
        self.context = context
        self.home = home
        self.password = password
        self.publish = publish
        scheduler = Scheduler(clock: context.clock)
    }

    package var taskCount: Int { scheduler.taskCount }

    package func configure(_ newOptions: ServiceOptions) {
        options = newOptions
        folder = FolderSync(options: options, home: home, library: context.library)
        let account = SyncAccount(options)
        if account != server?.account {
            interrupt()
            server = account.map { ServerSync(account: $0, context: context, password: password) }
            hasLooked = false
            feedsVersion = nil
        }
        schedule(Job.allCases, after: 0)
    }

    package func noteLibraryChange() {
        guard server != nil || folder != nil else { return }
        schedule([.news], after: 0)
        schedule([.server, .folder], after: Self.sendingDelay)
    }

    /// Starts a round now, for a user who has asked for a refresh.
    package func refresh() {
        isDemanded = true
        schedule([.server, .folder], after: 0)
    }

    /// Ends the rounds that are under way, which frees their locks. `configure` starts the agent again.
    package func interrupt() {
        scheduler.cancelAll()
        running = []
        dueTimes = [:]
    }

    /// Sends what is waiting, for the end of a run.
    package func finish() async {
        interrupt()
        let (server, folder) = (server.take(), folder.take())
        let status = try? await server?.store.status(now: context.clock.now.wallTime)
        // An interrupted round may hold its lock for a moment longer.
        for _ in 0..<10 {
            guard let folder, await folder.run() == nil else { break }
            await context.clock.sleep(until: context.clock.now.instant + 0.05)
        }
        for _ in 0..<10 {
            guard let server, let status, status.waitingCount > 0, status.error == nil,
                await server.run(.changes, options: options) == nil
            else { break }
            await context.clock.sleep(until: context.clock.now.instant + 0.05)
        }
    }

    private func schedule(_ jobs: [Job], after delay: Seconds) {
        for job in jobs {
            dueTimes[job] = min(dueTimes[job] ?? .distantFuture, context.clock.now.instant + delay)
        }
        startDueJobs()
    }

    private func startDueJobs() {
        var deadlines = Deadlines(now: context.clock.now.instant)
        for job in Job.allCases where !running.contains(job) && deadlines.isDue(dueTimes[job]) {
            dueTimes[job] = nil
            running.insert(job)
            scheduler.start(job, on: self, then: { self.end(job, nextAfter: $0) }, work: { await self.perform(job) })
        }
        scheduler.wake(at: deadlines.next, on: self, startDueJobs)
    }

    private func end(_ job: Job, nextAfter delay: Seconds?) {
        running.remove(job)
        schedule(delay == nil ? [] : [job], after: delay ?? 0)
        schedule(job == .server ? [.news] : [], after: 0)
    }

    /// Returns the time until the job is due again.
    private func perform(_ job: Job) async -> Seconds? {
        switch job {
        case .server: return await takeTurnWithServer()
        case .folder: return await takeTurnWithFolder()
        case .news:
            await loadNews()
            return nil
        }
    }

    private func takeTurnWithServer() async -> Seconds? {
        guard let server, await server.refusal == nil else { return nil }
        guard let status = try? await server.store.status(now: context.clock.now.wallTime) else {
            return Self.retryDelay
        }
        let hasWaitingChanges = status.waitingCount > 0
        let period =
            status.error != nil && hasWaitingChanges ? min(Self.retryDelay, options.syncInterval) : options.syncInterval
        let now = context.clock.now
        let lastTry = hasLooked || status.error == nil ? status.triedAt ?? 0 : 0
        let dueScope: ServerSync.Scope = now.isRecent(lastTry, within: period) ? .changes : .everything
        let scope = isDemanded ? .demanded : dueScope
        hasLooked = true
        isDemanded = false
        guard scope != .changes || (hasWaitingChanges && status.error == nil) else {
            return lastTry + period - now.wallTime
        }
        guard let outcome = await server.run(scope, options: options) else { return Self.busyDelay }
        return outcome.failure == nil ? Self.sendingDelay : min(Self.retryDelay, options.syncInterval)
    }

    private func takeTurnWithFolder() async -> Seconds? {
        guard let outcome = folder == nil ? SyncOutcome() : await folder?.run() else { return Self.busyDelay }
        folderFailure = outcome.failure.map { "sync folder: " + $0.sentence }
        report(news)
        return folder == nil ? nil : Self.folderPeriod
    }

    private func loadNews() async {
        var newNews = SyncNews()
        var status = ServerStatus()
        if let server {
            guard let current = try? await server.store.status(now: context.clock.now.wallTime),
                let feeds = current.feedsVersion == feedsVersion
                    ? news.serverFeeds : try? await server.store.loadFeeds()
            else { return }
            status = current
            status.error = await server.refusal?.sentence ?? status.error
            newNews.serverFeeds = feeds
        }
        guard !Task.isCancelled else { return }
        newNews.progress = status.progress?.entriesText
        serverFailures = status.failures.map { "sync: " + $0 }
        // The screens show a request at once, and must hear of it even if it has come to nothing.
        report(newNews, evenIfUnchanged: server != nil && status.feedsVersion != feedsVersion)
        feedsVersion = status.feedsVersion
    }

    /// Adds the current failures, and publishes the result if it is new.
    private func report(_ newNews: SyncNews, evenIfUnchanged: Bool = false) {
        let earlier = news
        news = newNews
        news.failures = serverFailures + [folderFailure].compactMap { $0 }
        if news != earlier || evenIfUnchanged {
            publish(news)
        }
    }
}

extension ServerStatus {
    /// Changes wait for a second as a rule, so they are worth a word only together with a failure.
    package var failures: [String] {
        let waiting = waitingCount > 0 ? waitingCount.counting("change") + " waiting: " : ""
        return [error.map { waiting + $0 }].compactMap { $0 } + refusals
    }
}
