package struct NewsroomSettings: Sendable {
    package var tabs: [Feed]
    package var feed: Feed
    package var interval: Timestamp = 3
    package var usesStream: Bool = true
    package var bell: BellMode = .all
    package var alerts: [Rule] = []
    package var mutes: [Rule] = []
    package var preferences: NewsPreferences = NewsPreferences()
    /// Off where no list is shown, so that only arrivals are fetched.
    package var loadsRows: Bool = true

    package init(tabs: [Feed], feed: Feed) {
        self.tabs = tabs
        self.feed = feed
    }
}

/// What a screen asks of the view model.
package enum FeedCommand: Equatable, Sendable {
    /// The feed in front, which need not be a tab, and its rows on screen.
    case show(Feed, visible: [StoryID])
    case refresh
    case setTabs([Feed])
    case setBell(BellMode)
    case setPreferences(NewsPreferences)
    case markSeen(Feed, [StoryID])
    case markRead(Story)
    case toggleRead(Story)
    case toggleSaved(Story)
    case toggleFollowed(Story)
    case visitAlerts(StoryID)
}

/// News that must not be skipped, as a snapshot may be.
package enum Announcement: Equatable, Sendable {
    case arrival(Story, Feed)
    case alert(Alert, Story)
}

/// Something that happened, for the newsroom to take in.
enum NewsroomEvent: Sendable {
    case command(FeedCommand)
    case polled(PollRequest, Poll)
    case fetched(StoryID, Fetched<Story>)
    case heardOfChanges(Fetched<[Int]>)
    /// Nil when the stream has ended.
    case streamed(StreamSignal?)
    case caughtUp(StoreNews)
    case claimed(Alert, refresh: Int?, won: Bool)
    case timePassed
}

/// Work that the newsroom leaves to the actor.
enum NewsroomEffect: Sendable {
    case poll(PollRequest)
    case cancelPoll(Feed)
    case fetch(Int, validator: String?)
    case askForChanges(validator: String?)
    case openStream(Feed)
    case closeStream
    case record([StoreChange])
    case catchUp
    case claim(Alert, quietSince: Timestamp, refresh: Int?)
    case announce(Announcement)
}
