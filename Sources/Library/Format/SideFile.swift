import FoundationEssentials
import NewsbellModel
import NewsbellPlatform

/// A file beside `newsbell.db` whose contents belong in it.
///
/// A merge only adds, and the file is deleted after the merge has been committed. So a kill at any moment loses
/// nothing, and the merge is simply repeated.
struct SideFile {
    private enum Kind {
        /// `feeds.db` of version 3.
        case entries
        /// `memory.db` of version 3.
        case history
        /// A library that holds changes which could not be written, or the contents of a deleted library.
        case unwritten
    }

    static let historyName: String = "memory.db"
    static let entriesName: String = "feeds.db"
    private static let unwrittenPrefix: String = "unwritten-"

    private let path: String
    private let kind: Kind

    /// Entries come first, so that the history finds them.
    static func all(in folder: String) -> [SideFile] {
        let names = (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
        return names.sorted().compactMap { name in
            let path = folder + "/" + name
            if name == entriesName { return SideFile(path: path, kind: .entries) }
            if name == historyName { return SideFile(path: path, kind: .history) }
            return name.hasPrefix(unwrittenPrefix) && name.hasSuffix(".db")
                ? SideFile(path: path, kind: .unwritten) : nil
        }
    }

    /// Makes a file for the next merge. `write` is given the path of a library to create.
    static func create(in folder: String, write: (String) throws -> Void) throws {
        let path = "\(folder)/\(unwrittenPrefix)\(UUID().uuidString).db"
        // Another process must not find the file half written.
        let draft = path + ".draft"
        defer { draft.removeDatabase() }
        try write(draft)
        guard rename(draft, path) == 0 else { throw FileError(message: Descriptor.lastError) }
    }

    /// Returns a sentence for the user if the file was damaged.
    func merge(into database: Database) throws -> String? {
        var damage: String?
        do {
            try addRows(to: database)
        } catch let error as DatabaseError where error.suggestsDamage {
            // If this file is sound, the damage is in the library.
            guard try FileRepair(path: path, schema: schema, policy: .discardOriginal).repairIfDamaged() != nil else {
                throw error
            }
            try addRows(to: database)
            damage = "\(path.fileName) was damaged; what could be read was carried over"
        }
        path.removeDatabase()
        return damage
    }

    /// The old files are repaired under their own table definitions, like any older version.
    private var schema: Schema {
        kind == .unwritten ? .library() : Schema(version: 3, tables: "", isDurable: true)
    }

    private func addRows(to database: Database) throws {
        // Another process may have merged it.
        guard path.isExistingFile else { return }
        if kind == .unwritten {
            try schema.upgrade(Database(path: path), named: path.fileName)
        }
        try database.write(attaching: path) {
            guard try database.hasTable("entries", in: "other") else { return }
            let merge = Merge(database: database)
            switch kind {
            case .entries: try merge.oldEntries()
            case .history: try merge.oldHistory()
            case .unwritten: try merge.library()
            }
            try StateTable(database: database).shareMarksAmongAllLinks()
            try ChangeLog(database: database).add(.everything)
        }
    }
}
