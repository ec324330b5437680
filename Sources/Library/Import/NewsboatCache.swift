import CSQLite
import FoundationEssentials
import NewsbellModel
import NewsbellPlatform

/// Reads newsboat's `cache.db`.
///
/// A private copy is read in place of the file. A lock on the file would make a running newsboat's writes fail, and
/// SQLite may leave files of its own beside it.
package final class NewsboatCache {
    package struct Feed: Sendable {
        package let address: String
        package let title: String?
        package let itemCount: Int
    }

    package struct Item: Sendable {
        package let guid: String
        package let title: String
        package let author: String
        package let link: String
        package let time: Int?
        package let content: String
        /// The base for relative addresses in the content. Usually empty.
        package let base: String
        package let enclosure: String
        package let enclosureType: String?
        package let isRead: Bool
        package let isFlagged: Bool
        package let isDeleted: Bool
    }

    /// How every SQLite file starts.
    package static let signature: [UInt8] = Array("SQLite format 3\0".utf8)
    private static let suffixes: [String] = ["", "-wal", "-journal"]
    private static let copyAttempts: Int = 5

    package let feeds: [Feed]
    private let database: Database

    package init(path: String) throws(Failure) {
        do {
            database = try Self.openCopy(of: path)
            guard try database.hasTable("rss_item"), try database.hasTable("rss_feed") else {
                throw FileError(message: "it is a database, but not newsboat's cache")
            }
            let query = """
                SELECT feedurl, count(*) AS count, (SELECT title FROM rss_feed WHERE rssurl = feedurl) AS title
                FROM rss_item GROUP BY feedurl
                """
            feeds = try database.rows(query) { row in
                Feed(address: row.text("feedurl") ?? "", title: row.text("title"), itemCount: row.integer("count") ?? 0)
            }
        } catch {
            throw error.asFailure
        }
    }

    /// In the order of the feed, newest first.
    package func items(of feed: Feed) throws(Failure) -> [Item] {
        do {
            let query = "SELECT * FROM rss_item WHERE feedurl = :feed ORDER BY id DESC"
            return try database.rows(query, ["feed": feed.address]) { row in
                func text(_ column: String) -> String { row.text(column) ?? "" }
                return Item(
                    guid: text("guid"), title: text("title"), author: text("author"), link: text("url"),
                    time: row.integer("pubDate"), content: text("content"), base: text("base"),
                    enclosure: text("enclosure_url"), enclosureType: row.text("enclosure_type"),
                    isRead: !row.flag("unread"), isFlagged: !text("flags").isEmpty, isDeleted: row.flag("deleted"))
            }
        } catch {
            throw error.asFailure
        }
    }

    /// The copy is deleted as soon as it is open, so that an interrupted import leaves nothing behind.
    private static func openCopy(of path: String) throws -> Database {
        let files = FileManager.default
        let folder = files.temporaryDirectory.path + "/newsbell-" + UUID().uuidString
        try files.createDirectory(
            atPath: folder, withIntermediateDirectories: false, attributes: [.posixPermissions: 0o700])
        defer { try? files.removeItem(atPath: folder) }
        try copy(URL(filePath: path).resolvingSymlinksInPath().path, to: folder + "/cache.db")
        let database = try Database(path: folder + "/cache.db", flags: SQLITE_OPEN_READWRITE)
        // This takes in any journal or write-ahead log, and keeps SQLite from looking for either again.
        try database.execute(script: "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF")
        return database
    }

    /// Starts again if newsboat wrote meanwhile.
    private static func copy(_ path: String, to target: String) throws {
        let files = FileManager.default
        func modificationTimes() -> [Date?] {
            suffixes.map { (try? files.attributesOfItem(atPath: path + $0))?[.modificationDate] as? Date }
        }
        for _ in 0..<copyAttempts {
            let before = modificationTimes()
            let result = Result {
                for (suffix, time) in zip(suffixes, before) {
                    try? files.removeItem(atPath: target + suffix)
                    guard time != nil else { continue }
                    try files.copyItem(atPath: path + suffix, toPath: target + suffix)
                    try files.setAttributes([.posixPermissions: 0o600], ofItemAtPath: target + suffix)
                }
            }
            if modificationTimes() == before { return try result.get() }
            sleep(1)
        }
        throw FileError(message: "newsboat keeps writing to it; try again when its reload has ended")
    }
}
