import NewsbellLibrary
import NewsbellModel
import NewsbellProviderKit

/// The changes from one poll response.
struct ListChange: Sendable {
    let feed: Feed
    /// False for a feed that is only being viewed, and is neither stored nor announced.
    let isTracked: Bool
    /// Stories that came with the list.
    var stories: [Story] = []
    var arrivals: [StoryID] = []
    var departures: [StoryID] = []
    var arrivalReason: ArrivalReason = .justPosted
    /// True if this change continues the previous refresh, so that both ring once.
    var continuesRefresh: Bool = false
    var hasNewOrder: Bool = false
    /// True if the poll succeeded.
    var isConfirmed: Bool = false
    /// True if the poll succeeded and the previous poll had failed.
    var hasRecovered: Bool = false
}

/// Why a story is new to a list.
enum ArrivalReason: Sendable {
    case justPosted
    /// Found by the poll after a tab switch, so the story may be minutes old. Only an alert rings.
    case foundOnSwitch
    /// Posted while no reader ran. Such a story never rings.
    case missedBeforeStart
}

/// How to treat a list that an event stream has sent.
enum StreamVerdict {
    case known
    case believed
    /// The list must be confirmed by a poll.
    case doubtful
}

/// One polled feed: its list and its schedule.
struct FeedState: Sendable {
    private(set) var list: FeedList
    var schedule: FeedSchedule
    private(set) var problems: [FeedProblem] = []
    var wantsNextPage: Bool = false
    /// The arrival reason of the latest refresh's first part, which the later parts share.
    private var refreshReason: ArrivalReason = .justPosted
    /// True from when the feed comes to the front until its next poll response.
    var isJustShown: Bool = false

    /// True if the user has scrolled past the feed's front page.
    var isScrolled: Bool = false
    private var lastStreamed: [StoryID]?

    init(feed: Feed, stored: StoredList?) {
        list = FeedList(feed: feed, stored: stored)
        schedule = FeedSchedule(pace: feed.kind.pace)
    }

    func urgency(cadence: FeedSchedule.Cadence) -> PollRequest.Urgency {
        if schedule.isDemanded { return .demanded }
        return switch cadence {
        case .once: .oneOff
        case .inFront: .onScreen
        case .background: .background
        }
    }

    /// A stream may lag behind the polls, so it is trusted only if its previous list matches the current list.
    mutating func judge(streamed ids: [StoryID]) -> StreamVerdict {
        let wasInStep = lastStreamed == list.ids
        lastStreamed = ids
        guard list.isConfirmed, !schedule.polls.isInFlight, schedule.polls.failure == nil else { return .doubtful }
        if ids == list.ids { return .known }
        return wasInStep ? .believed : .doubtful
    }

    /// See `PollRequest.idsToUpdate`.
    func idsToUpdate(isInFront: Bool, isStreamed: Bool) -> [StoryID]? {
        guard list.isConfirmed, !schedule.polls.isHurried, schedule.polls.failure == nil else { return nil }
        guard isInFront else { return list.ids }
        // A streamed list has no validator, so the safety-net poll would download the whole list again.
        guard isStreamed, !isScrolled, list.stored.validator == nil else { return nil }
        return list.ids
    }

    /// Returns the number of a later page, if one should be fetched now.
    func pageToFetch(isDue: Bool, cadence: FeedSchedule.Cadence) -> Int? {
        guard wantsNextPage else { return nil }
        if isDue {
            // A feed that is fetched once is due again only for a retry, so the later page must have failed.
            let isRetry = cadence == .once && !schedule.isDemanded
            return isRetry ? list.nextPage : nil
        }
        let isFree = !schedule.polls.isInFlight && schedule.polls.failure == nil
        return isFree ? list.nextPage : nil
    }

    mutating func compare(_ answer: Poll, page: Int, isTracked: Bool, _ round: inout Round) -> ListChange {
        let poll = isImplausiblyEmpty(answer) ? Poll(failure: .emptyList) : answer
        var change = ListChange(feed: list.feed, isTracked: isTracked)
        change.stories = poll.listing?.stories ?? []
        change.continuesRefresh = schedule.progress != nil
        if !change.continuesRefresh {
            refreshReason = arrivalReason
        }
        change.arrivalReason = refreshReason
        change.isConfirmed = poll.failure == nil
        change.hasRecovered = poll.failure == nil && schedule.polls.failure != nil
        isJustShown = false
        schedule.finish(poll, now: round.now)
        if poll.progress == nil {
            problems = poll.problems
        }

        if let listing = poll.listing, page > 0 {
            list.append(listing, page: page)
            wantsNextPage = false
        } else if let listing = poll.listing {
            let before = list.stored
            let difference = list.replace(with: listing, now: round.now.instant)
            if isTracked {
                change.arrivals = difference.arrivals
                change.departures = difference.departures
            }
            change.hasNewOrder = list.ids != before.ids
            if isTracked && list.stored != before {
                round.record(.list(feed: list.feed.name, list.stored))
            }
        }
        if poll.progress == nil {
            list.endRefresh()
        }
        if change.isConfirmed {
            list.confirm()
        }
        return change
    }

    private var arrivalReason: ArrivalReason {
        guard schedule.polls.hasAnswered else { return .missedBeforeStart }
        return isJustShown ? .foundOnSwitch : .justPosted
    }

    private func isImplausiblyEmpty(_ poll: Poll) -> Bool {
        list.feed.has(.neverEmpties) && !list.ids.isEmpty && poll.listing?.ids.isEmpty == true
    }
}
