import NewsbellModel
import NewsbellProviderKit

/// `cache.db`. What cannot be written to it is dropped, since it can be fetched again.
final class ContentCache {
    private static let unwrittenReplyLimit: Int = 32

    let file: StoreFile
    /// Why the last write failed.
    private(set) var failure: String?
    private var wasRepaired: Bool = false
    /// A reply of a metered service is too dear to drop.
    private var unwrittenReplies: [String: KeptReply] = [:]

    init(file: StoreFile) {
        self.file = file
    }

    var warning: String? {
        wasRepaired = wasRepaired || !file.takeRepairReports().isEmpty
        if let failure { return "not keeping stories for the next start: \(failure)" }
        return wasRepaired
            ? "the cache was damaged and has been repaired; it holds only what can be fetched again" : nil
    }

    @discardableResult
    func read<Value>(_ body: (CacheTables) throws -> Value) -> Value? {
        try? file.use { database in
            try database.read { try body(CacheTables(database: database)) }
        }
    }

    func write(_ body: (CacheTables) throws -> Void) {
        do {
            try file.use { database in
                try database.write { try body(CacheTables(database: database)) }
            }
            failure = nil
        } catch {
            failure = error.storeReason
        }
    }

    /// A story that is about to be kept must bring its text along.
    func withText(_ story: Story) -> Story {
        guard story.body == .inStore, let text = read({ try $0.stories.text(of: story.id) }) ?? nil else {
            return story
        }
        var story = story
        story.text = text
        return story
    }

    func reply(to query: String) -> KeptReply? {
        unwrittenReplies[query] ?? read { try $0.reply(to: query) } ?? nil
    }

    func keep(_ reply: KeptReply, for query: String) {
        write { try $0.write(reply, for: query) }
        if unwrittenReplies.count >= Self.unwrittenReplyLimit {
            unwrittenReplies = [:]
        }
        unwrittenReplies[query] = failure == nil ? nil : reply
    }
}
