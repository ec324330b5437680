import CSQLite
import Foundation
import NewsbellModel
import NewsbellPlatform

@testable import NewsbellLibrary
@testable import TestSupport

extension Library {
    func save(_ number: Int, text: String? = nil) {
        var story = Story.item(number, "Saved \(number)")
        story.url = "https://example.com/\(number)"
        story.text = text.map(Markup.init(html:))
        mark(.saved(story, at: Double(number)))
    }

    @discardableResult
    func read(_ number: Int, _ title: String, text: String? = nil, at time: Timestamp = ManualClock.startTime) -> Story
    {
        var story = Story.item(number, title)
        story.url = "https://tides.example/\(number)"
        story.text = text.map(Markup.init(html:))
        mark(story.reading(at: time))
        return story
    }

    var savedNumbers: [Int] { get async { await stories(in: .saved).compactMap { Int($0.id.key) }.sorted() } }
}

extension Scratch {
    var libraryFile: String { self["newsbell.db"] }
    /// What a new run finds there.
    var reopened: Library { Library(.folder(path)) }

    func filesHolding(_ pattern: some RegexComponent) throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: path).filter { read($0).lowercased().contains(pattern) }
    }

    /// Damages one page from the middle of a table.
    func overwriteLeaf(of table: String, in name: String = "newsbell.db") throws {
        let query = "SELECT pageno FROM dbstat WHERE name = :table AND pagetype = 'leaf' ORDER BY path"
        let pages = try Database(path: self[name]).rows(query, ["table": table]) { $0.firstInteger }
        try overwritePage(pages[pages.count / 2] - 1, of: name)
    }

    static func copy(of folder: String) throws -> Scratch {
        let copy = Scratch()
        for name in try FileManager.default.contentsOfDirectory(atPath: folder) {
            try FileManager.default.copyItem(atPath: folder + "/" + name, toPath: copy[name])
        }
        return copy
    }

    /// A folder as the release with this version of `newsbell.db` left it.
    static func release(_ version: Int) throws -> Scratch {
        try copy(of: Project.root.appending(path: "Tests/LibraryTests/Fixtures/version-\(version)").path)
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
    /// Given the number of the write, from 1, returns the error to fail with, if any.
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
