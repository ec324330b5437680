import NewsModel
import Scheduling
import ServiceKit

extension SQLiteStore: ReadingMemory {
    package func history(limit: Int) async -> Result<[Story], Failure> {
        await recollect { try $0.history(limit: limit) }
    }

    package func search(_ words: String, lastWordIsUnfinished: Bool, limit: Int) async -> Result<[Finding], Failure> {
        await recollect { try $0.search(TextQuery(words, lastWordIsUnfinished: lastWordIsUnfinished), limit: limit) }
    }

    private func recollect<Element: Sendable>(_ body: @escaping @Sendable (MemoryTables) throws -> [Element]) async
        -> Result<[Element], Failure>
    {
        await perform { contents in
            contents.user.synchronize()
            return contents.memory.read(body).map { $0 ?? [] }
        }
    }
}

extension SQLiteStore {
    /// Erases what was read or downloaded before that time, and overwrites the room that it took. Saved stories stay.
    /// Returns how many stories have gone.
    package func forget(before time: Timestamp, now: Timestamp) async -> Result<Int, Failure> {
        await perform { contents in
            // Without the saves, there is no telling what must stay.
            contents.user.synchronize()
            if let failure = contents.user.failure { return .failure(.refused(advice: failure)) }
            do {
                let count = try contents.memory.forget(before: time)
                try contents.user.file.erase { try UserTables(database: $0).forget(before: time, now: now) }
                try contents.cache.file.erase {
                    try CacheTables(database: $0).forget(
                        before: time, neededStories: contents.user.data.marks.neededStories)
                }
                return .success(count)
            } catch {
                return .failure(.refused(advice: error.storeReason))
            }
        }
    }
}

extension StoreFile {
    fileprivate func erase(_ body: (Database) throws -> Void) throws {
        try use { database in
            try database.write { try body(database) }
            try database.execute(script: "VACUUM")
        }
    }
}
