import FoundationEssentials
import NewsbellPlatform

/// Small files beside `newsbell.db`, in its format, with what a run could not write there before it ended.
struct Leftovers {
    struct Leftover {
        let path: String
        let data: UserData
    }

    private static let prefix: String = "unwritten-"
    private static let suffix: String = ".db"

    /// Nil where nothing is kept on disk.
    let folder: String?

    /// Returns whether it could.
    func keep(_ writes: [UserWrite]) -> Bool {
        guard let folder else { return false }
        let path = "\(folder)/\(Self.prefix)\(UUID().uuidString)\(Self.suffix)"
        // Another pane must not find the file half written.
        let draft = path + ".draft"
        defer { unlink(draft) }
        let isWritten = try? Self.file(at: draft).use { database in
            try database.write { try UserTables(database: database).write(writes) }
        }
        return isWritten != nil && rename(draft, path) == 0
    }

    func find() -> [Leftover] {
        guard let folder, let names = try? FileManager.default.contentsOfDirectory(atPath: folder) else { return [] }
        return names.filter { $0.hasPrefix(Self.prefix) && $0.hasSuffix(Self.suffix) }.compactMap { name in
            let path = "\(folder)/\(name)"
            let data = try? Self.file(at: path).use { try UserTables(database: $0).userData() }
            return data.map { Leftover(path: path, data: $0) }
        }
    }

    func remove(_ leftovers: [Leftover]) {
        for leftover in leftovers {
            unlink(leftover.path)
        }
    }

    private static func file(at path: String) -> StoreFile {
        StoreFile(path: path, schema: .userData, repair: .leaveAlone)
    }
}
