import NewsModel
import Scheduling
import Text

/// Makes snapshots. It walks a feed's list only when something that decides its rows has changed.
struct SnapshotBuilder: Sendable {
    /// All that a feed's rows depend on. Collections that still share their storage compare at once.
    private struct RowInputs: Equatable {
        let ids: [StoryID]
        let arrivals: [PendingArrival]
        let unseen: Set<StoryID>
        let gone: Set<StoryID>
        let possiblyMuted: Set<StoryID>
        let mutes: [Rule]
    }

    private struct Rows {
        let inputs: RowInputs
        var rows: [FeedRow] = []
        var unseen: Set<StoryID> = []
        var mutedCount: Int = 0
    }

    private var lastRows: [Feed: Rows] = [:]
    /// How many times a list has been walked.
    private(set) var walkCount: Int = 0

    mutating func snapshot(of news: NewsState, marks: MarksSync, announcer: ArrivalAnnouncer, now: Instant) -> Snapshot
    {
        var snapshot = Snapshot()
        snapshot.stories = news.stories.table
        snapshot.marks = marks.marks
        snapshot.storeWarning = marks.storeWarning
        snapshot.unwrittenSaves = marks.unwrittenSaves
        snapshot.bells = announcer.rings

        var currentRows: [Feed: Rows] = [:]
        for feed in (news.configuration.tabs + [news.attention.feed]).withoutRepeats {
            let inputs = RowInputs(
                ids: news.poller.list(of: feed)?.ids ?? marks.stories(in: feed),
                arrivals: announcer.pending.filter { $0.feed == feed }, unseen: marks.marks.unseen(in: feed),
                gone: news.stories.gone, possiblyMuted: news.stories.possiblyMuted, mutes: news.stories.mutes)
            let rows = rows(of: feed, from: inputs, stories: news.stories)
            currentRows[feed] = rows
            snapshot.feeds[feed] = Self.snapshot(of: feed, rows: rows, news, now: now)
        }
        lastRows = currentRows
        return snapshot
    }

    private mutating func rows(of feed: Feed, from inputs: RowInputs, stories: StoryCache) -> Rows {
        if let last = lastRows[feed], last.inputs == inputs {
            return Rows(inputs: inputs, rows: last.rows, unseen: last.unseen, mutedCount: last.mutedCount)
        }
        walkCount += 1
        let unannounced = Set(inputs.arrivals.map(\.id))
        let withoutRows = Set(inputs.arrivals.filter { !$0.holdsRow }.map(\.id))
        var result = Rows(inputs: inputs)
        for (rank, id) in zip(1..., inputs.ids) {
            if stories.isMuted(id, in: feed) {
                result.mutedCount += 1
            } else if !stories.isHidden(id, in: feed), !withoutRows.contains(id) {
                result.rows.append(FeedRow(id: id, rank: rank))
                if inputs.unseen.contains(id), !unannounced.contains(id) {
                    result.unseen.insert(id)
                }
            }
        }
        return result
    }

    private static func snapshot(of feed: Feed, rows: Rows, _ news: NewsState, now: Instant) -> FeedSnapshot {
        var snapshot = FeedSnapshot()
        snapshot.rows = rows.rows
        snapshot.unseen = rows.unseen
        snapshot.mutedCount = rows.mutedCount
        snapshot.allowance = news.poller.allowance(of: feed)
        snapshot.progress = news.poller.progress(of: feed)
        snapshot.problems = news.poller.problems(of: feed)
        snapshot.health = news.poller.health(of: feed, now: now)
        let isAwaitingFirstRow = rows.rows.isEmpty && (!rows.inputs.arrivals.isEmpty || snapshot.progress != nil)
        if snapshot.health == .current, isAwaitingFirstRow {
            snapshot.health = .loading
        }
        if let list = news.poller.list(of: feed) {
            snapshot.moves = list.moves
            snapshot.sections = list.sections
            snapshot.explanation = list.explanation
            snapshot.hasMorePages = list.nextPage != nil
        }
        if feed == news.attention.feed {
            snapshot.storyFailure = storyFailure(among: rows, news)
        }
        return snapshot
    }

    /// The most telling reason why a story that the user is waiting for has not come.
    private static func storyFailure(among rows: Rows, _ news: NewsState) -> Failure? {
        var awaited = news.attention.visibleRows + rows.inputs.arrivals.map(\.id)
        if rows.rows.isEmpty {
            awaited += rows.inputs.ids.prefix(1)
        }
        let failures = awaited.compactMap(news.stories.failure)
        return failures.first { $0 != .notPublishedYet } ?? failures.first
    }
}
