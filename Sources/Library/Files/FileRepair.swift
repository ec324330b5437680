import CSQLite
import FoundationEssentials
import NewsbellPlatform

/// Replaces a damaged file with a new one that holds all that can still be read.
///
/// The new file is made under another name and then renamed, so a kill leaves one of the two in place, whole.
struct FileRepair {
    enum Policy {
        case leaveAlone
        case keepOriginal
        case discardOriginal
    }

    struct Report {
        /// The new name of the damaged file.
        let keptAs: String?
        /// The tables that could not be read to their end.
        let incompleteTables: Set<String>
    }

    static let journalSuffixes: [String] = ["-journal", "-wal", "-shm"]

    private let name: String
    /// With links resolved, since a link must stay a link.
    private let path: String
    private let schema: Schema
    private let policy: Policy

    init(path: String, schema: Schema, policy: Policy) {
        name = path.fileName
        self.path = URL(filePath: path).resolvingSymlinksInPath().path
        self.schema = schema
        self.policy = policy
    }

    /// Nil if the file is sound, as it is when another process has just repaired it.
    func repairIfDamaged() throws -> Report? {
        try FolderLock.holding(path.parentFolder) {
            guard try isDamaged() else { return nil }
            guard policy != .leaveAlone else {
                throw FileError(message: "\(name) is damaged; the reader will repair it")
            }
            let draft = "\(path).repair-\(getpid())"
            defer { draft.removeDatabase() }
            draft.removeDatabase()
            let incompleteTables = try copyWhatIsReadable(to: draft)
            let keptAs = try replaceOriginal(with: draft)
            return Report(keptAs: keptAs?.fileName, incompleteTables: incompleteTables)
        }
    }

    /// Throws if it cannot tell, as when the file is locked.
    private func isDamaged() throws -> Bool {
        do {
            let database = try Database(path: path, flags: SQLITE_OPEN_READWRITE)
            return try database.rows("PRAGMA integrity_check(1)") { $0.text("integrity_check") } != ["ok"]
        } catch let error as DatabaseError where error.suggestsDamage {
            return true
        }
    }

    private func copyWhatIsReadable(to draft: String) throws -> Set<String> {
        let source = try Database(path: path, flags: SQLITE_OPEN_READWRITE)
        // This makes SQLite read a truncated file as far as it goes.
        try? source.execute(script: "PRAGMA writable_schema = ON")
        let version = (try? source.version()) ?? 0
        guard version <= schema.version else { throw FileError.newerVersion(of: name) }
        let olderTables = (1..<schema.version).contains(version) ? try? Salvage.definitions(in: source) : nil

        let target = try Database(path: draft)
        return try target.write {
            if let olderTables {
                try target.execute(script: olderTables + "PRAGMA user_version = \(version)")
            } else {
                try schema.create(in: target)
            }
            let incompleteTables = try Salvage.copyRows(from: source, to: target)
            try schema.mend(target, incompleteTables)
            return incompleteTables
        }
    }

    /// Returns the new path of the original, if it is kept.
    private func replaceOriginal(with draft: String) throws -> String? {
        var keptPath: String?
        if policy == .keepOriginal {
            let unused = (1...).lazy.map { "\(path).damaged-\($0)" }.first { !$0.isExistingFile } ?? ""
            // Some file systems have no hard links.
            if link(path, unused) != 0 {
                try FileManager.default.copyItem(atPath: path, toPath: unused)
            }
            keptPath = unused
        }
        // The old file's journal would damage the new file.
        for suffix in Self.journalSuffixes {
            _ = keptPath.map { rename(path + suffix, $0 + suffix) } ?? unlink(path + suffix)
        }
        guard rename(draft, path) == 0 else {
            throw FileError(message: "\(name) is damaged and cannot be replaced: \(Descriptor.lastError)")
        }
        return keptPath
    }
}
