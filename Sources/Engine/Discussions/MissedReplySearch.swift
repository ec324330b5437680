import NewsbellPlatform

/// Looks for replies that the service's list of changes has missed, which show as a gap in the story's comment count.
///
/// Item numbers grow with time, so a missed reply is among the items posted, anywhere on the site, since the discussion
/// was opened. The search tries those few items first. Refetching every comment is the last resort, and backs off
/// exponentially.
struct MissedReplySearch: Sendable {
    enum Step: Equatable {
        case none
        /// Find the newest item's number, and pass it to `candidates(upTo:)`.
        case askForNewestItem
        case recheckEveryComment
    }

    /// The most items that one round tries.
    private static let roundLength: Int = 60
    /// With more unexamined items than this, as after a night's sleep, rechecking the comments is cheaper.
    private static let longestGap: Int = 300
    /// Items just below the first known number may have been posted while the discussion was loading.
    private static let overlap: Int = 10
    private static let shortestRecheckPause: Seconds = 2 * .minute
    private static let longestRecheckPause: Seconds = 2 * .hour

    /// Every item up to this number is accounted for. Nil until the site's numbers are known.
    private var searchedUpTo: Int?
    private var newestKnownItem: Int = 0
    /// Items above `searchedUpTo` that have been fetched anyway.
    private var examined: Set<Int> = []
    /// The comment count at which all new items had been tried.
    private var exhaustedCount: Int?
    private var currentCount: Int = 0
    /// True if some items were skipped because there were too many.
    private var hasSkippedGap: Bool = false
    /// The number of comments still missing after the last recheck. The service's count can stay too high forever.
    private var acceptedShortfall: Int = 0
    private var isRechecking: Bool = false
    private var recheckPause: Seconds = 0
    private var nextRecheck: Instant = .distantPast

    /// - Parameter id: The highest number in one list of changes.
    mutating func noteNewestItem(_ id: Int) {
        guard id > 0 else { return }
        newestKnownItem = max(newestKnownItem, id)
        if searchedUpTo == nil {
            searchedUpTo = max(0, id - Self.overlap)
        }
    }

    mutating func noteExamined(_ id: Int) {
        if let searchedUpTo, id > searchedUpTo, examined.count < 2 * Self.longestGap {
            examined.insert(id)
        }
    }

    /// - Parameters:
    ///   - count: The story's comment count.
    ///   - loaded: The number of loaded comments.
    ///   - now: The current time.
    /// - Returns: The step to take about any difference between the counts.
    mutating func nextStep(count: Int, loaded: Int, now: Instant) -> Step {
        let shortfall = max(0, count - loaded)
        acceptedShortfall = isRechecking ? shortfall : min(acceptedShortfall, shortfall)
        isRechecking = false
        currentCount = count
        guard shortfall > acceptedShortfall else {
            skipOldItems()
            return .none
        }
        let areNewItemsExhausted = exhaustedCount == count
        if areNewItemsExhausted || hasSkippedGap, now >= nextRecheck {
            return startRecheck(ofThreadWith: loaded, now: now)
        }
        return areNewItemsExhausted ? .none : .askForNewestItem
    }

    private mutating func startRecheck(ofThreadWith loaded: Int, now: Instant) -> Step {

        // A recheck costs a request for each comment, so a larger thread waits longer. Each pause doubles the last.
        let firstPause = max(Self.shortestRecheckPause, Seconds(loaded) / 2)
        recheckPause = min(max(firstPause, 2 * recheckPause), Self.longestRecheckPause)
        nextRecheck = now + recheckPause
        isRechecking = true
        hasSkippedGap = false
        return .recheckEveryComment
    }

    /// The items to try in this round, oldest first.
    mutating func candidates(upTo newest: Int) -> [Int] {
        noteNewestItem(newest)
        guard let start = searchedUpTo, newest > start else {
            exhaustedCount = currentCount
            return []
        }
        guard newest - start <= Self.longestGap + examined.count else {
            hasSkippedGap = true
            advance(to: newest)
            return []
        }
        let untried = (start + 1...newest).filter { !examined.contains($0) }
        let round = Array(untried.prefix(Self.roundLength))
        if round.count == untried.count {
            exhaustedCount = currentCount
            advance(to: newest)
        } else if let last = round.last {
            advance(to: last)
        }
        return round
    }

    /// While nothing is missing, only the latest items can hold a reply that the count does not show yet.
    private mutating func skipOldItems() {
        advance(to: newestKnownItem - Self.roundLength)
    }

    private mutating func advance(to id: Int) {
        guard let start = searchedUpTo, id > start else { return }
        searchedUpTo = id
        examined = examined.filter { $0 > id }
    }
}
