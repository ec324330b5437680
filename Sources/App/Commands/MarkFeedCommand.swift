import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// Marks a whole feed read.
struct MarkFeedCommand: Sendable {
    let dependencies: Dependencies

    private var feed: Feed { dependencies.configuration.firstFeed }
    private var before: Timestamp? { dependencies.invocation.before }

    func run() async -> Bool {
        let query = dependencies.configuration.feeds.query(for: feed)
        let count = if let query, query.list.sources != nil { await markEntries(query) } else { await markListed() }
        guard Reporter(dependencies: dependencies).finishWriting(), let count else { return false }
        Console.print("Marked \(count.counting("story", plural: "stories")) of \(feed.name) read")
        return true
    }

    /// The feeds are not fetched first, since the user cannot mean entries that no list has shown.
    private func markEntries(_ query: ListQuery) async -> Int? {
        let counts = dependencies.library.exists ? await dependencies.library.counts(of: query) : nil
        let subscribed = dependencies.services.catalog.subscriptions(in: dependencies.configuration.feeds)?.list.sources
        guard query.list.sources?.isDisjoint(with: subscribed ?? []) == false || counts?.unreadBySource.isEmpty == false
        else {
            Console.complain("\(feed.name) has no subscription; newsbell subscriptions lists them")
            return nil
        }
        switch await dependencies.library.markRead(query, before: before) {
        case .success(let count): return count
        case .failure(let failure):
            Console.complain("cannot mark \(feed.name): \(failure.sentence)")
            return nil
        }
    }

    private func markListed() async -> Int? {
        let now = dependencies.clock.now.wallTime
        var changes: [LibraryChange] = []
        let isWhole = await StorySelection(dependencies: dependencies).forEachRow { row in
            let time = row.story.time.map(Timestamp.init) ?? now
            guard !row.marks[row.story.id].isRead, time < before ?? .infinity else { return }
            changes.append(.mark(.read(row.story.identity, comments: row.story.comments ?? 0, at: now)))
        }
        dependencies.library.record(changes)
        return isWhole ? changes.count : nil
    }
}
