import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// One feed's stories in order, and what each new listing changes about them.
struct FeedList: Sendable {
    struct Difference: Equatable {
        var arrivals: [StoryID] = []
        var departures: [StoryID] = []
    }

    private static let formerLimit: Int = 1000
    private static let pagedLimit: Int = 1000
    /// One story that climbs moves many others down a place, which is no news.
    private static let smallestMove: Int = 3
    private static let moveLifetime: Seconds = 5 * .minute

    let feed: Feed
    private(set) var stored: StoredList
    private(set) var moves: [StoryID: RankMove] = [:]
    private(set) var sections: [FeedSection] = []
    private(set) var excerpts: [StoryID: Excerpt] = [:]
    private(set) var profile: Profile?
    private(set) var explanation: Message?
    private(set) var nextPage: Int?
    /// True once the service has confirmed the list during this run.
    private(set) var isConfirmed: Bool = false
    /// False until there is an earlier list to compare a listing with.
    private var hasBaseline: Bool
    private var hasListing: Bool = false
    /// Whether later pages have been added.
    private var isPaged: Bool = false

    init(feed: Feed, stored: StoredList?) {
        self.feed = feed
        self.stored = stored ?? StoredList()
        hasBaseline = stored != nil
    }

    var ids: [StoryID] { stored.ids }
    var frontPage: ArraySlice<StoryID> { ids.prefix(Feed.frontPageLength) }

    mutating func confirm() {
        isConfirmed = true
    }

    /// Sets the baseline only at the end, so that the parts of a first refresh are not compared with each other.
    mutating func endRefresh() {
        hasBaseline = hasBaseline || hasListing
    }

    mutating func append(_ listing: Listing, page: Int) {
        stored.ids = (ids + listing.ids).withoutRepeats
        excerpts.merge(listing.excerpts) { $1 }
        nextPage = listing.hasMorePages ? page + 1 : nil
        isPaged = true
    }

    mutating func replace(with listing: Listing, now: Instant) -> Difference {
        let previous = stored
        let isComparable = canCompare(with: listing)
        takeDetails(from: listing)
        if isComparable && listing.ids == previous.ids {
            return Difference()
        }

        let listed = Set(listing.ids)
        let unlisted = previous.ids.filter { !listed.contains($0) }
        // A new first page says nothing about the later ones, so their stories stay.
        stored.ids = isPaged ? Array((listing.ids + unlisted).prefix(Self.pagedLimit)) : listing.ids
        let recency = recency(in: listing)
        stored.oldest = listing.ids.compactMap(recency).min()
        guard isComparable else {
            stored.former = []
            return Difference(departures: unlisted)
        }

        rememberFormerStories(of: previous)
        if feed.isRanked && isConfirmed {
            noteMoves(from: previous.ids, now: now)
            for id in unlisted {
                moves[id] = nil
            }
        }
        let arrivals = arrivals(in: listing, since: previous, recency: recency)
        return Difference(arrivals: arrivals, departures: isPaged ? [] : unlisted)
    }

    private func canCompare(with listing: Listing) -> Bool {
        // If the feed never really empties, an empty list was a service fault and cannot be a baseline.
        let isBaselineSound = hasBaseline && !(ids.isEmpty && feed.has(.neverEmpties))
        return isBaselineSound && listing.edition == stored.edition
    }

    private mutating func takeDetails(from listing: Listing) {
        stored.validator = listing.validator
        stored.edition = listing.edition
        sections = listing.sections
        excerpts = listing.excerpts
        profile = listing.profile
        explanation = listing.explanation
        hasListing = true
        if !isPaged {
            nextPage = listing.hasMorePages ? 1 : nil
        }
    }

    private func arrivals(in listing: Listing, since previous: StoredList, recency: (StoryID) -> Int?) -> [StoryID] {
        let known = Set(watchedPart(of: previous.ids)).union(previous.former)
        let unknown = watchedPart(of: listing.ids).filter { !known.contains($0) }
        guard !feed.isRanked, let oldest = previous.oldest else { return unknown }
        // A story older than the whole previous list only fills the gap left by a deleted story.
        return unknown.filter { id in
            guard let recency = recency(id) else { return true }
            return recency > oldest
        }
    }

    private mutating func rememberFormerStories(of previous: StoredList) {
        let stillWatched = Set(watchedPart(of: ids))
        let onceWatched = previous.former + watchedPart(of: previous.ids)
        stored.former = onceWatched.filter { !stillWatched.contains($0) }.suffix(Self.formerLimit)
    }

    /// The part of a list in which a story can arrive.
    private func watchedPart(of ids: [StoryID]) -> [StoryID] {
        feed.isRanked ? Array(ids.prefix(Feed.frontPageLength)) : ids
    }

    /// Returns a function that maps each story to a number, which is higher for a newer story.
    private func recency(in listing: Listing) -> (StoryID) -> Int? {
        if feed.has(.hasGrowingKeys) {
            return { Int($0.key) }
        }
        var times: [StoryID: Int] = [:]
        for story in listing.stories {
            times[story.id] = story.time
        }
        return { times[$0] }
    }

    /// Ranks are compared only among stories in both lists, so that one arrival does not mark every row below it.
    private mutating func noteMoves(from previous: [StoryID], now: Instant) {
        let oldIndices = Dictionary(zip(previous, 0...)) { first, _ in first }
        let stayers = ids.compactMap { oldIndices[$0] }
        let stayersInOldOrder = stayers.sorted()
        var oldPlaces = [Int](repeating: 0, count: previous.count)
        for (place, oldIndex) in stayersInOldOrder.enumerated() {
            oldPlaces[oldIndex] = place
        }
        moves = moves.filter { _, move in move.until > now }
        for (place, oldIndex) in stayers.enumerated() where abs(oldPlaces[oldIndex] - place) >= Self.smallestMove {
            moves[previous[oldIndex]] = RankMove(places: oldPlaces[oldIndex] - place, until: now + Self.moveLifetime)
        }
    }
}

extension LibraryChange {
    /// Returns the changes that store a listing fetched outside the reader. The next reader then still shows the
    /// listing's arrivals as unseen and its replies as alerts.
    package static func replacing(_ earlier: StoredList?, of feed: Feed, with listing: Listing, now: ClockReading)
        -> [LibraryChange]
    {
        var list = FeedList(feed: feed, stored: earlier)
        let difference = list.replace(with: listing, now: now.instant)
        let replies = feed.has(.listsReplies) ? difference.arrivals : []
        let alerts = replies.map { id in
            var alert = Alert(story: id, reason: .reply, at: now.wallTime)
            // A silent alert leaves the ringing to any reader that is running.
            alert.isSilent = true
            return LibraryChange.mark(.alerted(alert))
        }
        return alerts + [
            .list(feed: feed.name, list.stored), .mark(.seen(feed: feed.name, difference.departures)),
            .mark(.arrived(feed: feed.name, difference.arrivals, at: now.wallTime)),
        ]
    }
}
