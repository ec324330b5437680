import CSQLite
import FoundationEssentials
import NewsbellPlatform

/// Replaces a damaged file with a new one that holds all that can still be read.
///
/// The new file is made under another name and takes the old one's place in one step. So a kill at any moment
/// leaves one of the two in place, whole.
struct FileRepair {
    enum Policy {
        case leaveAlone
        case keepOriginal
        case discardOriginal
    }

    struct Report {
        /// The name that the damaged file now has.
        let keptAs: String?
        /// The tables that could not be read to their end.
        let incompleteTables: Set<String>
    }

    private static let companionSuffixes: [String] = ["-journal", "-wal", "-shm"]

    private let givenPath: String
    /// The file itself, if the path is a link, since the link must stay.
    private let path: String
    private let schema: Schema
    private let policy: Policy

    init(path: String, schema: Schema, policy: Policy) {
        givenPath = path
        self.path = URL(filePath: path).resolvingSymlinksInPath().path
        self.schema = schema
        self.policy = policy
    }

    /// Nil if the file is sound, as it is when another pane has just repaired it.
    func repairIfDamaged() throws -> Report? {
        try FolderLock.holding(path.parentFolder) {
            guard try isDamaged() else { return nil }
            guard policy != .leaveAlone else { throw StoreFileError.damagedAndLeftAlone(file: givenPath.fileName) }
            let draft = "\(path).repair-\(getpid())"
            defer { removeFile(draft) }
            removeFile(draft)
            let incompleteTables = try copyWhatIsReadable(to: draft)
            let keptAs = try replaceOriginal(with: draft)
            return Report(keptAs: keptAs?.fileName, incompleteTables: incompleteTables)
        }
    }

    /// It throws if it cannot tell, as when the file is locked.
    private func isDamaged() throws -> Bool {
        do {
            let database = try Database(path: path, flags: SQLITE_OPEN_READWRITE)
            let findings = try database.rows("PRAGMA integrity_check(1)") { $0.text("integrity_check") }
            return findings != ["ok"]
        } catch let error as DatabaseError where error.suggestsDamage {
            return true
        }
    }

    private func copyWhatIsReadable(to draft: String) throws -> Set<String> {
        let source = try Database(path: path, flags: SQLITE_OPEN_READWRITE)
        // This makes SQLite read a file that has been cut short, as far as it goes.
        try? source.execute(script: "PRAGMA writable_schema = ON")
        let statedVersion = (try? source.pragma("user_version")) ?? 0
        guard statedVersion <= schema.currentVersion else {
            throw StoreFileError.newerVersion(file: givenPath.fileName)
        }

        let target = try Database(path: draft)
        return try target.write {
            try schema.create(version: statedVersion > 0 ? statedVersion : schema.currentVersion, in: target)
            return try Salvage.copyRows(from: source, to: target)
        }
    }

    /// Returns where the original is kept, if it is.
    private func replaceOriginal(with draft: String) throws -> String? {
        var keptPath: String?
        if policy == .keepOriginal {
            let candidates = (1...).lazy.map { "\(path).damaged-\($0)" }
            let unused = candidates.first { access($0, F_OK) != 0 } ?? ""
            // Some file systems have no hard links.
            if link(path, unused) != 0 {
                try FileManager.default.copyItem(atPath: path, toPath: unused)
            }
            keptPath = unused
        }
        // The old file's journal or log would damage the new one.
        for suffix in Self.companionSuffixes {
            if let keptPath {
                rename(path + suffix, keptPath + suffix)
            } else {
                unlink(path + suffix)
            }
        }
        guard rename(draft, path) == 0 else {
            throw StoreFileError.cannotReplace(file: givenPath.fileName, reason: Descriptor.lastError)
        }
        return keptPath
    }

    private func removeFile(_ path: String) {
        for suffix in [""] + Self.companionSuffixes {
            unlink(path + suffix)
        }
    }
}
