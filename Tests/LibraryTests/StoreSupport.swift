import CSQLite
import Foundation
import NewsbellEngine
import NewsbellModel
import NewsbellPlatform

@testable import NewsbellLibrary
@testable import TestSupport

extension SQLiteStore {
    func save(_ number: Int, text: String? = nil) {
        var story = Story.item(number, "Saved \(number)")
        story.url = "https://example.com/\(number)"
        story.text = text.map(Markup.init(html:))
        record([.keptStory(story), .mark(.saved(story.id, at: Double(number)))])
    }

    var savedNumbers: [Int] { recall(.marked).marks.savedIDs.compactMap { Int($0.key) }.sorted() }
}

extension Scratch {
    var userFile: String { self["newsbell.db"] }

    /// What a new run finds there.
    var reopened: SQLiteStore { SQLiteStore(.folder(path)) }

    static func copy(of folder: String) throws -> Scratch {
        let copy = Scratch()
        for name in try FileManager.default.contentsOfDirectory(atPath: folder) {
            try FileManager.default.copyItem(atPath: folder + "/" + name, toPath: copy[name])
        }
        return copy
    }

    /// A folder as the first release left it, after a run on invented stories.
    static func versionOne() throws -> Scratch {
        try copy(of: Project.root.appending(path: "Tests/LibraryTests/Fixtures/version-1").path)
    }

    func pageCount(of name: String) throws -> Int {
        try Data(contentsOf: URL(filePath: self[name])).count / 4096
    }

    func overwritePage(_ page: Int, of name: String, with byte: UInt8 = 0) throws {
        let file = try FileHandle(forUpdating: URL(filePath: self[name]))
        try file.seek(toOffset: UInt64(page * 4096))
        try file.write(contentsOf: Data(repeating: byte, count: 4096))
        try file.close()
    }
}

/// Stands between SQLite and the disk, for the files of one folder.
final class DiskHook {
    /// Given the number of the write, from 1. It returns the error to fail with, if any.
    typealias Decision = @Sendable (Int) -> Int32?
    private typealias Write = @convention(c) (Int32, UnsafeRawPointer?, Int, Int) -> Int

    private static let hooks = Locked<[String: (count: Int, decide: Decision)]>([:])
    private static let isInstalled: Bool = {
        let write: Write = { descriptor, bytes, count, offset in
            guard let error = DiskHook.error(forWriteTo: descriptor) else {
                return pwrite(descriptor, bytes, count, offset)
            }
            errno = error
            return -1
        }
        let vfs = sqlite3_vfs_find(nil)
        let results = ["pwrite", "pwrite64"].map { (name: String) in
            vfs?.pointee.xSetSystemCall(vfs, name, unsafeBitCast(write, to: sqlite3_syscall_ptr.self))
        }
        return results.contains(SQLITE_OK)
    }()

    private let folder: String

    init(_ folder: Scratch, decide: @escaping Decision) {
        precondition(Self.isInstalled)
        self.folder = folder.path
        Self.hooks.withLock { $0[folder.path] = (0, decide) }
    }

    deinit { remove() }

    var writeCount: Int { Self.hooks.current[folder]?.count ?? 0 }

    func remove() {
        Self.hooks.withLock { $0[folder] = nil }
    }

    private static func error(forWriteTo descriptor: Int32) -> Int32? {
        let path = (try? FileManager.default.destinationOfSymbolicLink(atPath: "/proc/self/fd/\(descriptor)")) ?? ""
        let hook = hooks.withLock { hooks in
            hooks[path.parentFolder]?.count += 1
            return hooks[path.parentFolder]
        }
        return hook.flatMap { $0.decide($0.count) }
    }
}
