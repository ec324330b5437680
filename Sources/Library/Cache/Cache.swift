import NewsbellModel

/// `cache.db`. What cannot be written to it is dropped, since it can be fetched again.
final class Cache {
    let file: DatabaseFile
    /// Why the last write failed.
    private(set) var failure: String?
    private var wasRepaired: Bool = false

    init(file: DatabaseFile) {
        self.file = file
    }

    var warning: String? {
        wasRepaired = wasRepaired || !file.takeRepairReports().isEmpty
        if let failure { return "not keeping stories for the next start: \(failure)" }
        return wasRepaired
            ? "the cache was damaged and has been repaired; it holds only what can be fetched again" : nil
    }

    /// Nil if the cache cannot be read.
    @discardableResult
    func read<Value>(_ body: (CacheTables) throws -> Value?) -> Value? {
        try? use { tables in try tables.database.read { try body(tables) } }
    }

    /// Returns whether the write succeeded.
    @discardableResult
    func write(_ body: (CacheTables) throws -> Void) -> Bool {
        do {
            try use { tables in try tables.database.write { try body(tables) } }
            failure = nil
        } catch {
            failure = error.storageReason
        }
        return failure == nil
    }

    private func use<Value>(_ body: (CacheTables) throws -> Value) throws -> Value {
        // A deleted cache has nothing to rescue, and its connection would keep its room on the disk.
        defer { _ = file.takeDisplacedConnection() }
        return try file.use { try body(CacheTables(database: $0)) }
    }
}

/// A service's list as it was last fetched. The next one is compared with it to find the arrivals.
package struct StoredList: Equatable, Sendable {
    package var ids: [StoryID] = []
    /// Stories that have left the part of the list where arrivals count. Coming back is no arrival.
    package var former: [StoryID] = []
    /// The number or the time of the oldest story. An older newcomer is filling a gap, and not arriving.
    package var oldest: Int?
    package var validator: String?
    package var edition: String = ""

    package init() {}
}

package struct StoredStory: Equatable, Sendable {
    package let story: Story
    package let validator: String?

    package init(story: Story, validator: String?) {
        self.story = story
        self.validator = validator
    }
}
