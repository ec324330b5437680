import NewsbellModel
import NewsbellPlatform

extension SQLiteStore {
    /// Erases what was read or downloaded before that time, and overwrites the room that it took. Saved stories stay.
    /// Returns how many stories have gone.
    package func forget(before time: Timestamp, now: Timestamp) async -> Result<Int, Failure> {
        await perform { contents in
            // Without the saves, there is no telling what must stay.
            contents.user.synchronize()
            if let failure = contents.user.failure { return .failure(.refused(advice: failure)) }
            do {
                let uncopied = try contents.user.file.use { try CopyTables(database: $0).wanted() }
                uncopied.forEach(contents.keepCachedTexts)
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
