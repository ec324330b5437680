import NewsbellModel
import NewsbellPlatform
import NewsbellText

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
        let hidden: Set<StoryID>
        var showsHidden: Bool = false
        var filter: Rule?
        /// Set while what is read is hidden.
        var readMarks: Marks?
        /// Set while the rows depend on what every story says.
        var stories: StoryTable?
    }

    private struct Rows {
        var inputs: RowInputs
        var rows: [FeedRow] = []
        var unseen: Set<StoryID> = []
        var mutedCount: Int = 0
        var hiddenCount: Int = 0
    }

    private enum Concealment: Equatable {
        case hidden, read
        case muted(Rule)

        var text: String {
            switch self {
            case .hidden: "hidden by you"
            case .read: "hidden as read"
            case .muted(let rule): "muted: " + rule.text
            }
        }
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
            let inputs = Self.inputs(of: feed, news, marks: marks, announcer: announcer)
            let rows = rows(of: feed, from: inputs, stories: news.stories)
            currentRows[feed] = rows
            snapshot.feeds[feed] = Self.snapshot(of: feed, rows: rows, news, now: now)
        }
        lastRows = currentRows
        return snapshot
    }

    private static func inputs(of feed: Feed, _ news: NewsState, marks: MarksSync, announcer: ArrivalAnnouncer)
        -> RowInputs
    {
        var inputs = RowInputs(
            ids: news.poller.list(of: feed)?.ids ?? marks.stories(in: feed),
            arrivals: announcer.pending.filter { $0.feed == feed },
            unseen: marks.marks.unseen(in: feed), gone: news.stories.gone, possiblyMuted: news.stories.possiblyMuted,
            mutes: news.stories.mutes, hidden: news.stories.hiddenByUser)
        if feed == news.attention.feed {
            inputs.showsHidden = news.attention.showsHidden
            inputs.filter = news.attention.filter
        }
        inputs.readMarks = news.configuration.hidesRead(in: feed) ? marks.marks : nil
        // A story of another tab that turns out to be read by its link can wait until that tab is in front.
        if inputs.filter != nil || (inputs.readMarks != nil && feed == news.attention.feed) {
            inputs.stories = news.stories.table
        }
        return inputs
    }

    /// Why a story would have no row. Nil if it has one.
    private static func concealment(of id: StoryID, in feed: Feed, _ inputs: RowInputs, stories: StoryCache)
        -> Concealment?
    {
        guard !feed.has(.hidesNothing) else { return nil }
        if inputs.hidden.contains(id) { return .hidden }
        if inputs.possiblyMuted.contains(id), let rule = stories[id].flatMap({ inputs.mutes.firstMatch($0, in: feed) })
        {
            return .muted(rule)
        }
        guard let marks = inputs.readMarks else { return nil }
        return marks.read[id] != nil || stories[id].map(marks.isRead) == true ? .read : nil
    }

    private mutating func rows(of feed: Feed, from inputs: RowInputs, stories: StoryCache) -> Rows {
        if var last = lastRows[feed], last.inputs == inputs {
            // The new inputs share their storage with the next ones.
            last.inputs = inputs
            return last
        }
        walkCount += 1
        let unannounced = Set(inputs.arrivals.map(\.id))
        let withoutRows = Set(inputs.arrivals.filter { !$0.holdsRow }.map(\.id))
        var result = Rows(inputs: inputs)
        for (rank, id) in zip(1..., inputs.ids) {
            let concealment = Self.concealment(of: id, in: feed, inputs, stories: stories)
            switch concealment {
            case .muted: result.mutedCount += 1
            // In such a feed, leaving out what is read is its very purpose.
            case .read where feed.has(.hidesRead): break
            case .hidden, .read: result.hiddenCount += 1
            case nil: break
            }
            let isGone = inputs.gone.contains(id) && !feed.has(.hidesNothing)
            guard !isGone, !withoutRows.contains(id), concealment == nil || inputs.showsHidden else { continue }

            if concealment == nil, inputs.unseen.contains(id), !unannounced.contains(id) {
                result.unseen.insert(id)
            }
            if let filter = inputs.filter, stories[id].map({ filter.matches($0, in: feed) }) != true { continue }
            var row = FeedRow(id: id, rank: rank)
            row.hiddenBecause = concealment?.text
            result.rows.append(row)
        }
        return result
    }

    private static func snapshot(of feed: Feed, rows: Rows, _ news: NewsState, now: Instant) -> FeedSnapshot {
        var snapshot = FeedSnapshot()
        snapshot.rows = rows.rows
        snapshot.unseen = rows.unseen
        snapshot.mutedCount = rows.mutedCount
        snapshot.hiddenCount = rows.hiddenCount
        snapshot.isFiltered = rows.inputs.filter != nil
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
            snapshot.excerpts = list.excerpts
            snapshot.profile = list.profile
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
