import NewsbellModel
import NewsbellProviderKit
import NewsbellText

extension SQLiteStore: ReadingMemory {
    package func history(limit: Int) async -> Result<[Story], Failure> {
        await recollect { try $0.history(limit: limit) }
    }

    package func downloads() async -> [Story] {
        await perform { $0.cache.read { try $0.downloadedStories() } ?? [] }
    }

    package func discussion(ofLink url: String) async -> DiscussionLink? {
        guard let address = WebAddress(url) else { return nil }
        return try? await recollect { try $0.discussedStories(at: address) }.get().first?.discussion
    }

    package func search(_ words: String, lastWordIsUnfinished: Bool, limit: Int) async -> Result<[Finding], Failure> {
        guard let query = TextQuery(words, lastWordIsUnfinished: lastWordIsUnfinished) else { return .success([]) }
        return await recollect { try MemorySearch(database: $0.database, query: query, limit: limit).findings() }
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
