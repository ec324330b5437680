import NewsbellModel
import NewsbellPlatform

// A web feed goes by its address, with any secret masked.

extension Library {
    package func feedRecords() async -> [String: FeedRecord] {
        await read { try FeedTable(database: $0).records() } ?? [:]
    }

    /// Marks the feeds that `choose` picks as being fetched, in one transaction, so that no other process fetches
    /// them too. Returns their records.
    package func claimFeeds(at time: Timestamp, choose: @escaping @Sendable ([String: FeedRecord]) -> [String]) async
        -> Result<[String: FeedRecord], Failure>
    {
        await attempt { session in
            try session.file.write { database in
                let table = FeedTable(database: database)
                let records = try table.records()
                return try choose(records).reduce(into: [:]) { claimed, address in
                    try table.claim(address, at: time)
                    claimed[address] = records[address] ?? FeedRecord()
                }
            }
        }
    }

    /// Moves the stored feeds among these from their old addresses, the keys, to their new ones.
    package func renameFeeds(_ addresses: [String: String]) async {
        guard !addresses.isEmpty else { return }
        _ = await attempt { session in
            let stored = try session.file.read { database in
                try addresses.filter { try FeedTable(database: database).has($0.key) }
            }
            for (old, new) in stored {
                _ = try session.file.write { try FeedTable(database: $0).rename(old, to: new) }
            }
        }
    }

    /// For a subscription whose address or own title the user has changed.
    package func editFeed(_ address: String, address newAddress: String, title: String?) async {
        _ = await attempt { session in
            try session.file.write { database in
                let table = FeedTable(database: database)
                try title.map { try table.setTitle($0, of: address) }
                try table.rename(address, to: newAddress)
            }
        }
    }

    /// Of the entries that have left the feed, only the latest are given, unless `includingAll`.
    package func fingerprints(ofEntriesIn address: String, includingAll: Bool = false) async -> Result<
        [EntryFingerprint], Failure
    > {
        await attempt { session in
            try session.file.read {
                try EntryTable(source: SourceID(address: address), database: $0).fingerprints(
                    includingAll: includingAll)
            }
        }
    }

    package func address(ofFeedWith entry: StoryID) async -> String? {
        await read { try FeedTable(database: $0).address(ofFeedWith: entry) }
    }

    /// Returns why the update could not be stored, or nil.
    package func store(_ update: FeedUpdate) async -> String? {
        await withCheckedContinuation { completion in
            if feedWriter.add(update, completion: completion) {
                writeFeeds()
            }
        }
    }

    /// Each transaction is a job of its own, so that other calls come between them.
    private func writeFeeds() {
        enqueue { [self] session in
            guard feedWriter.hasJobs else { return }
            feedWriter.writeSome(to: session.file, now: session.now)
            guard feedWriter.hasJobs else { return }
            session.file.yieldLock()
            writeFeeds()
        }
    }
}
