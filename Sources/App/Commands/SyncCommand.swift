import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellSync
import NewsbellText

/// Makes one round with the sync server and the sync folder, for `sync` and for the commands that depend on one.
struct SyncCommand: Sendable {
    /// How long to wait for another process's round.
    private static let patience: Seconds = 2 * .minute
    private static let pause: Seconds = 0.2

    let dependencies: Dependencies

    private var options: ServiceOptions { dependencies.configuration.feeds.options }

    func run() async -> Bool {
        guard dependencies.serverSync != nil || dependencies.folderSync != nil else {
            Console.complain(
                dependencies.invocation.isDemo
                    ? "the demo does not sync" : "there is nothing to sync with; set sync-server or sync-folder")
            _exit(2)
        }
        var folder = await syncFolder()
        let server = await syncServer(.demanded)
        // What the server has brought goes on to the machines that have only the folder.
        if server != nil, let earlier = folder {
            folder = await syncFolder()
            folder?.tally += earlier.tally
        }
        let isServerSynced = server.map { report($0, side: "server") } ?? true
        let isFolderSynced = folder.map { report($0, side: "folder") } ?? true
        return Reporter(dependencies: dependencies).checkLibrary() && isServerSynced && isFolderSynced
    }

    /// Nil unless a server is set. A subscription that the server refuses counts as a failure of a demanded round.
    func syncServer(_ scope: ServerSync.Scope) async -> SyncOutcome? {
        guard let server = dependencies.serverSync else { return nil }
        // The password command runs before the lock is taken, so that its prompt blocks no other process.
        _ = server.account.passwordCommand.map(dependencies.passwords.result)
        var outcome = await whenFree {
            await server.run(scope, options: options) { Console.showProgress($0.entriesText) }
        }
        Console.showProgress(nil)
        if scope == .demanded, let status = try? await server.store.status(now: dependencies.clock.now.wallTime) {
            outcome.failure =
                status.failures.joined(separator: "; ").nonEmpty.map { .refused(advice: $0) } ?? outcome.failure
        }
        return outcome
    }

    /// Nil unless a folder is set.
    func syncFolder() async -> SyncOutcome? {
        guard let folder = dependencies.folderSync else { return nil }
        return await whenFree(folder.run)
    }

    /// Runs a command with the server's entries up to date, if its feed has any. An unreachable server leaves the
    /// stored entries, as an unreachable feed does.
    func before(_ command: (Dependencies) async -> Bool) async -> Bool {
        guard dependencies.showsServerFeeds, let outcome = await syncServer(.everything) else {
            return await command(dependencies)
        }
        outcome.failure.map { Console.complain("cannot sync with the server: \($0.sentence)") }
        var synced = dependencies
        synced.reloadServerFeeds()
        return await command(synced) && outcome.failure?.isOutage != false
    }

    private func whenFree(_ round: () async -> SyncOutcome?) async -> SyncOutcome {
        let clock = dependencies.clock
        let deadline = clock.now.instant + Self.patience
        while clock.now.instant < deadline {
            if let outcome = await round() { return outcome }
            Console.showProgress("waiting for another newsbell that is syncing")
            await clock.sleep(until: clock.now.instant + Self.pause)
        }
        return SyncOutcome(failure: .refused(advice: "another newsbell is still syncing"))
    }

    /// Prints the outcome for the server or the folder. Returns whether it succeeded.
    private func report(_ outcome: SyncOutcome, side: String) -> Bool {
        let tally = outcome.tally
        if dependencies.invocation.wantsJSON {
            let fields: KeyValuePairs<String, JSON> = [
                "side": JSON(side), "entries": JSON(tally.newEntries), "marks_received": JSON(tally.receivedMarks),
                "marks_sent": JSON(tally.sentMarks), "subscriptions_received": JSON(tally.receivedSubscriptions),
                "subscriptions_sent": JSON(tally.sentSubscriptions), "error": JSON(outcome.failure?.sentence),
            ]
            Console.print(JSON(fields: fields).text)
        } else if outcome.failure == nil || tally != SyncTally() {
            let came = Self.list(
                entries: tally.newEntries, marks: tally.receivedMarks, feeds: tally.receivedSubscriptions)
            let went = Self.list(entries: 0, marks: tally.sentMarks, feeds: tally.sentSubscriptions)
            Console.print("\(side): received \(came); sent \(went)")
        }
        outcome.failure.map { Console.complain("cannot sync with the \(side): \($0.sentence)") }
        return outcome.failure == nil
    }

    private static func list(entries: Int, marks: Int, feeds: Int) -> String {
        let parts = [
            (entries, entries.counting("entry", plural: "entries")), (marks, marks.counting("mark")),
            (feeds, feeds.counting("change of subscription", plural: "changes of subscription")),
        ]
        return parts.filter { $0.0 > 0 }.map(\.1).joined(separator: ", ").nonEmpty ?? "nothing"
    }
}
