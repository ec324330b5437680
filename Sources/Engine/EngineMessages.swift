import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// Something that happened, for the engine to take in.
enum EngineEvent: Sendable {
    case command(FeedCommand)
    case polled(PollRequest, Poll)
    case streamSignalled(Feed, StreamSignal<[StoryID]>)
    case streamEnded(Feed)
    case fetched(StoryID, Fetched<Story>)
    case heardOfChanges(ServiceID, Fetched<[StoryID]>)
    case caughtUp(LibraryView)
    case claimed(AlertClaim, AlertClaim.Result)
    case timePassed
}

/// Work that the engine leaves to the actor.
enum EngineEffect: Equatable, Sendable {
    case poll(PollRequest)
    case cancelPoll(Feed)
    case openStream(Feed)
    case closeStream(Feed)
    case dropConnections(Feed)
    case fetch(StoryID, validator: String?)
    case askForChanges(ServiceID, validator: String?)
    case record([LibraryChange])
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
