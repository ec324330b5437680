/// One feed's stories in order, and what each new listing changes about them.
struct FeedList: Sendable {
    struct Difference {
        var arrivals: [StoryID] = []
        var departures: [StoryID] = []
    }

    private static let formerLimit: Int = 1000
    private static let moveLifetime: Timestamp = 5 * .minute

    let feed: Feed
    private(set) var stored: StoredList
    private(set) var moves: [StoryID: RankMove] = [:]
    private(set) var sections: [FeedSection] = []
    private(set) var explanation: String?
    private(set) var nextPage: Int?
    /// False until there is something to compare a listing with.
    private var hasBaseline: Bool
    private(set) var isConfirmed: Bool = false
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

    mutating func append(_ listing: Listing, page: Int) {
        let listed = Set(ids)
        stored.ids += listing.ids.filter { !listed.contains($0) }
        nextPage = listing.hasMorePages ? page + 1 : nil
        isPaged = true
    }

    mutating func replace(with listing: Listing, now: Timestamp) -> Difference {
        let isComparable = hasBaseline && listing.edition == stored.edition && !(feed.pace == .live && ids.isEmpty)
        let previous = stored
        stored.validator = listing.validator
        stored.edition = listing.edition
        (sections, explanation, hasBaseline) = (listing.sections, listing.explanation, true)
        if !isPaged { nextPage = listing.hasMorePages ? 1 : nil }
        if isComparable && listing.ids == previous.ids { return Difference() }

        let listed = Set(listing.ids)
        let left = previous.ids.filter { !listed.contains($0) }
        stored.ids = isPaged ? Array((listing.ids + left).prefix(Self.formerLimit)) : listing.ids
        let recency = Self.recency(in: listing)
        stored.oldest = listing.ids.compactMap(recency).min()
        guard isComparable else {
            stored.former = []
            return Difference(departures: left)
        }

        let known = Set(watched(previous.ids)).union(previous.former)
        let stillWatched = Set(watched(ids))
        stored.former = (previous.former + watched(previous.ids)).filter { !stillWatched.contains($0) }.suffix(
            Self.formerLimit)
        if feed.isRanked && isConfirmed { noteMoves(from: previous.ids, now: now) }
        let arrivals = watched(listing.ids).filter { id in
            !known.contains(id) && (feed.isRanked || (recency(id) ?? .max) > (previous.oldest ?? .min))
        }
        return Difference(arrivals: arrivals, departures: isPaged ? [] : left)
    }

    /// The part of a list in which a story can arrive.
    private func watched(_ ids: [StoryID]) -> [StoryID] {
        feed.isRanked ? Array(ids.prefix(Feed.frontPageLength)) : ids
    }

    /// Item numbers grow with time, so they tell the newer of two stories before either is fetched.
    private static func recency(in listing: Listing) -> (StoryID) -> Int? {
        let times = Dictionary(listing.stories.map { ($0.id, $0.time) }) { first, _ in first }
        return { $0.item ?? times[$0] ?? nil }
    }

    /// Places gained among the stories in both lists, so that one newcomer does not mark every row below it.
    private mutating func noteMoves(from previous: [StoryID], now: Timestamp) {
        let (before, after) = (Set(previous), Set(ids))
        let oldPlaces = Dictionary(zip(previous.filter(after.contains), 0...)) { first, _ in first }
        moves = moves.filter { $0.value.until > now && after.contains($0.key) }
        for (place, id) in ids.filter(before.contains).enumerated() {
            guard let old = oldPlaces[id], old != place else { continue }
            moves[id] = RankMove(places: old - place, until: now + Self.moveLifetime)
        }
    }
}
