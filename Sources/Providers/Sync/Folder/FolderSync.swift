import FoundationEssentials
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// Syncs with a folder that another program carries between machines. This machine writes only files of its own.
package struct FolderSync: Sendable {
    /// The folder and the library, as they are at one moment.
    private struct Survey {
        let status: FolderStatus
        let stamps: [String: String]
        let machine: String

        var ownFiles: [String] { (0..<status.pageCount).map { FolderFiles.name(ofPage: $0, of: machine) } }
        var changedFiles: [String] { stamps.filter { status.stamps[$0] != $1 }.keys.sorted() }
        var vanishedFiles: [String] { status.stamps.keys.filter { stamps[$0] == nil } }

        /// A page is also written if its file has been deleted or changed by anyone else.
        var pagesToWrite: [Int] {
            ownFiles.enumerated().filter { page, name in
                status.unwrittenPages.contains(page) || stamps[name] == nil || stamps[name] != status.stamps[name]
            }.map(\.offset)
        }

        var isSettled: Bool {
            status.queuedCount == 0 && !status.hasUnappliedMarks && stamps == status.stamps && pagesToWrite.isEmpty
        }
    }

    private static let disk: Worker = Worker()

    private let files: FolderFiles
    private let account: String?
    private let library: Library
    private let store: FolderStore

    /// Nil unless a folder is set.
    package init?(options: ServiceOptions, home: String?, library: Library) {
        guard let path = options[.syncFolder] else { return nil }
        files = FolderFiles(path: path.hasPrefix("~/") ? (home ?? "~") + path.dropFirst() : path)
        account = SyncAccount(options)?.hash
        self.library = library
        store = FolderStore(library: library)
    }

    /// Nil if another process is in a round.
    package func run() async -> SyncOutcome? {
        var outcome = SyncOutcome()
        do throws(Failure) {
            try await prepare()
            guard try await !survey().isSettled else { return outcome }
            guard let lock = SyncLock(.folder, of: library) else { return nil }
            defer { withExtendedLifetime(lock) {} }
            try await leaveNameIfShared()
            // This machine's changes are recorded first, so that they do not count as having seen the others'.
            outcome.tally.sentMarks = try await store.collect(as: survey().machine)
            try await receive(into: &outcome)
            try await writePages()
        } catch {
            outcome.failure = error
        }
        return outcome
    }

    private func prepare() async throws(Failure) {
        let status = try await store.status()
        if status.path != files.path || status.stamps.isEmpty {
            await Self.disk.result { files.createFolder() }
        }
        if status.path != files.path || status.account != account {
            try await store.use(path: files.path, account: account)
        }
    }

    private func survey() async throws(Failure) -> Survey {
        let status = try await store.status()
        let machine = StableHash(of: Self.machineID, library.location.folder, String(status.salt)).text
        return Survey(
            status: status, stamps: try await onDisk { () throws(Failure) in try files.stamps() }, machine: machine)
    }

    /// With the library's path, this gives a copy of the library another name in the folder than the original has.
    private static let machineID: String? = try? String(contentsOfFile: "/etc/machine-id", encoding: .utf8)

    /// If a file of this machine's has changes that the library lacks, a clone has written it, or the library is from a
    /// backup. The counters under that name can no longer be trusted.
    private func leaveNameIfShared() async throws(Failure) {
        let survey = try await survey()
        for name in survey.changedFiles where name.hasPrefix(FolderFiles.prefix(of: survey.machine)) {
            if try await store.lacksAny(of: marks(in: name)) { return try await store.changeSalt() }
        }
    }

    /// A file that cannot be read does not hold up the others.
    private func receive(into outcome: inout SyncOutcome) async throws(Failure) {
        let survey = try await survey()
        let ownFiles = Set(survey.ownFiles)
        for name in survey.changedFiles where !ownFiles.contains(name) {
            do {
                let marks = try await marks(in: name)
                outcome.tally.receivedMarks += try await store.receive(
                    marks, from: name, stamp: survey.stamps[name] ?? "")
            } catch {
                outcome.failure = error
            }
        }
        try await store.applyReceived()
        try await store.forgetStamps(of: survey.vanishedFiles)
    }

    private func writePages() async throws(Failure) {
        let survey = try await survey()
        for page in survey.pagesToWrite {
            let name = FolderFiles.name(ofPage: page, of: survey.machine)
            let marks = try await store.marks(onPage: page)
            let stamp = try await onDisk { () throws(Failure) in try files.write(marks, to: name) }
            try await store.noteWritten(page: page, to: name, stamp: stamp)
        }
    }

    private func marks(in name: String) async throws(Failure) -> [FolderMark] {
        try await onDisk { () throws(Failure) in try files.marks(in: name) }
    }

    private func onDisk<Value: Sendable>(_ body: @escaping @Sendable () throws(Failure) -> Value) async throws(Failure)
        -> Value
    {
        try await Self.disk.result { Result(catching: body) }.get()
    }
}
