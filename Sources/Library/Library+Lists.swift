import NewsbellModel
import NewsbellPlatform

// Whole paged lists, for commands.

extension Library {
    package func counts(of query: ListQuery) async -> ListCounts? {
        await read { database in
            let list = try PagedList(query, in: database)
            defer { list.close() }
            try list.applyRules()
            return try list.counts()
        }
    }

    /// Marks the list's rows read, or only those that are older than `before`. Returns how many were unread.
    package func markRead(_ query: ListQuery, before: Timestamp?) async -> Result<Int, Failure> {
        await attempt { session in
            var mark = ListMark(.read, query: query, newestEntry: .max, at: session.now)
            mark.before = before
            let count = try session.file.read { try ListMarker.rows(of: mark, in: $0).count }
            session.record([.markedList(mark)])
            session.flushEverything()
            return count
        }
    }
}
