import NewsbellText

// The feeds that are made from the user's marks.

extension ServiceID {
    package static let local: ServiceID = ServiceID("local")
}

extension Feed {
    package static let recap: Feed = Feed(
        FeedKind(
            service: .local, name: "recap", summary: "Stories that reached the top 30, latest first",
            order: .reachedFrontPage, pace: .local, traits: [.hasDiscussions, .hasChangingStories],
            wording: wording(whenEmpty: ["Stories that reach the top 30 gather here, once top has loaded."])))

    package static let saved: Feed = Feed(
        FeedKind(
            service: .local, name: "saved", summary: "Saved and followed stories", order: .unlabelled, pace: .local,
            traits: [.hasDiscussions, .hasChangingStories, .hidesNothing],
            wording: wording(whenEmpty: [
                "Nothing is saved yet.",
                "On any story, \(keyOf: .save) saves it and \(keyOf: .follow) follows its comments.",
            ])))

    package static let alerts: Feed = Feed(
        FeedKind(
            service: .local, name: "alerts", summary: "The latest alerts, each with what raised it", order: .unlabelled,
            pace: .local,
            traits: [.hasDiscussions, .hasChangingStories],
            wording: wording(whenEmpty: [
                "There has been no alert yet.", "\(keyOf: .addAlert) adds a rule that raises one.",
            ])))

    private static func wording(whenEmpty paragraphs: [Message]) -> FeedKind.Wording {
        var wording = FeedKind.Wording(outage: "Cannot read the store")
        wording.empty = { _ in paragraphs }
        return wording
    }
}

extension Marks {
    /// The rows of a local feed, in order.
    package func stories(in feed: Feed) -> [StoryID] {
        switch feed {
        case .saved: savedIDs
        case .recap: recapIDs
        case .alerts: alerts.reversed().map(\.story).withoutRepeats
        default: []
        }
    }
}
