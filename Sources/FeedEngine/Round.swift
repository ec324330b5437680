import NewsModel
import Scheduling
import ServiceKit

/// Something that happened, for the engine to take in.
enum EngineEvent: Sendable {
    case command(FeedCommand)
    case polled(PollRequest, Poll)
    case streamSignalled(StreamSignal)
    case streamEnded
    case fetched(StoryID, Fetched<Story>)
    case heardOfChanges(ServiceID, Fetched<[StoryID]>)
    case caughtUp(StoreNews)
    case claimed(AlertClaim, AlertClaim.Result)
    case timePassed
}

/// Work that the engine leaves to the actor.
enum EngineEffect: Equatable, Sendable {
    case poll(PollRequest)
    case cancelPoll(Feed)
    case openStream(Feed)
    case closeStream
    case dropConnections(Feed)
    case fetch(StoryID, validator: String?)
    case askForChanges(ServiceID, validator: String?)
    case record([StoreChange])
    case catchUp
    case claim(AlertClaim)
    case announce(Announcement)
}

struct EngineStep {
    let effects: [EngineEffect]
    let snapshot: Snapshot
    /// When the engine wants its next `timePassed`.
    let nextDue: Instant?
}

/// Collects what the engine's parts ask for during one step.
struct Round {
    let now: ClockReading
    var deadlines: Deadlines
    private(set) var effects: [EngineEffect] = []
    private(set) var storeChanges: [StoreChange] = []

    init(now: ClockReading) {
        self.now = now
        deadlines = Deadlines(now: now.instant)
    }

    /// The changes to the store come first, so that a catch-up or a claim finds them there.
    var allEffects: [EngineEffect] {
        storeChanges.isEmpty ? effects : [.record(storeChanges)] + effects
    }

    mutating func request(_ effect: EngineEffect) {
        effects.append(effect)
    }

    mutating func record(_ change: StoreChange) {
        storeChanges.append(change)
    }
}
