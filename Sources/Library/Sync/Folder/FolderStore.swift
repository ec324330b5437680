import NewsbellModel
import NewsbellPlatform

/// How syncing with the folder stands in the library.
package struct FolderStatus: Equatable, Sendable {
    /// Nil until a folder has been used.
    package var path: String?
    /// The sync server's account, as of the last round.
    package var account: String?
    /// A random number that is part of this machine's name in the folder.
    package var salt: Int = 0
    /// The size and time of each file, when it was last read or written.
    package var stamps: [String: String] = [:]
    /// How many files this machine's marks fill.
    package var pageCount: Int = 0
    package var unwrittenPages: Set<Int> = []
    package var queuedCount: Int = 0
    package var hasUnappliedMarks: Bool = false
}

/// The library's side of syncing with a folder.
package struct FolderStore: Sendable {
    private let library: Library

    package init(library: Library) {
        self.library = library
    }

    package func status() async throws(Failure) -> FolderStatus {
        try await library.readForSync { database in
            var status = FolderStatus()
            try database.forEachRow("SELECT * FROM folder") { row in
                status.path = row.text("path")
                status.account = row.text("account")
                status.salt = row.integer("salt") ?? 0
            }
            try database.forEachRow("SELECT * FROM folder_files") {
                status.stamps[$0.text("name") ?? ""] = $0.text("stamp")
            }
            let table = FolderMarkTable(database: database)
            status.pageCount = try table.pageCount()
            status.unwrittenPages = try table.unwrittenPages()
            status.queuedCount = try database.integer("SELECT count(*) FROM folder_queue") ?? 0
            status.hasUnappliedMarks =
                try database.integer("SELECT 1 FROM folder_marks WHERE is_unapplied LIMIT 1") != nil
            return status
        }
    }

    /// From the first call on, changes of marks are queued for the folder.
    package func use(path: String, account: String?) async throws(Failure) {
        try await library.writeForSync { database, _ in
            if try database.integer("SELECT 1 FROM folder") == nil {
                try database.run(FolderCollector.queueingEverything)
            }
            try database.run(
                """
                INSERT INTO folder (only, path, salt, account) VALUES (1, :path, random(), :account)
                ON CONFLICT DO UPDATE SET path = :path, account = :account
                """, ["path": path, "account": account])
        }
    }

    /// Whether any of the marks has a change that the library lacks.
    package func lacksAny(of marks: [FolderMark]) async throws(Failure) -> Bool {
        try await library.readForSync { database in
            try marks.contains {
                try $0.hasChanges(beyond: FolderMarkTable(database: database).mark($0.mark, named: $0.name))
            }
        }
    }

    /// Gives this machine a new name in the folder.
    package func changeSalt() async throws(Failure) {
        try await library.writeForSync { database, _ in try database.run("UPDATE folder SET salt = random()") }
    }

    /// Records the queued changes as this machine's, and returns how many were news to the folder.
    package func collect(as machine: String) async throws(Failure) -> Int {
        while try await library.writeForSync({ try FolderReceiver(database: $0, now: $1).markNewStories() }) {}
        var total = 0
        while true {
            let counts = try await library.writeForSync { database, _ in
                try FolderCollector(machine: machine, database: database).collect(limit: FolderReceiver.batchSize)
            }
            total += counts.newCount
            guard counts.takenCount == FolderReceiver.batchSize else { return total }
        }
    }

    /// Takes in a file's marks, and returns how many had changed. `applyReceived` gives them to their stories.
    package func receive(_ marks: [FolderMark], from file: String, stamp: String) async throws(Failure) -> Int {
        try await library.writeForSync { database, now in
            try database.upsert(into: "folder_files", ["name": file, "stamp": stamp])
            return try FolderReceiver(database: database, now: now).merge(marks)
        }
    }

    package func applyReceived() async throws(Failure) {
        while try await library.writeForSync({ try FolderReceiver(database: $0, now: $1).applySome() }) {}
    }

    package func marks(onPage page: Int) async throws(Failure) -> [FolderMark] {
        try await library.readForSync { try FolderMarkTable(database: $0).marks(onPage: page) }
    }

    package func noteWritten(page: Int, to file: String, stamp: String) async throws(Failure) {
        try await library.writeForSync { database, _ in
            try database.upsert(into: "folder_files", ["name": file, "stamp": stamp])
            try FolderMarkTable(database: database).noteWritten(page: page)
        }
    }

    package func forgetStamps(of files: [String]) async throws(Failure) {
        guard !files.isEmpty else { return }
        try await library.writeForSync { database, _ in
            try files.forEach { try database.run("DELETE FROM folder_files WHERE name = :name", ["name": $0]) }
        }
    }
}
