import NewsbellText

// The feeds that come from the library alone.

extension ServiceID {
    package static let local: ServiceID = ServiceID("local")
}

extension Feed {
    package static let recap: Feed = Feed(
        .library(
            "recap", summary: "Stories that reached the top 30, latest first", order: .reachedFrontPage,
            traits: [.hasChangingStories], list: { _ in .recap },
            whenEmpty: { _ in ["Stories that reach the top 30 gather here, once top has loaded."] }))

    package static let saved: Feed = Feed(
        .library(
            "saved", summary: "Saved and followed stories", traits: [.hasChangingStories, .hidesNothing],
            list: { _ in .saved },
            whenEmpty: { _ in
                [
                    "Nothing is saved yet.",
                    "On any story, \(keyOf: .save) saves it and \(keyOf: .follow) follows its comments.",
                ]
            }))

    package static let alerts: Feed = Feed(
        .library(
            "alerts", summary: "The latest alerts, each with what raised it", traits: [.hasChangingStories],
            list: { _ in .alerts },
            whenEmpty: { _ in ["There has been no alert yet.", "\(keyOf: .addAlert) adds a rule that raises one."] }))

    package static let history: Feed = Feed(
        .library(
            "history", summary: "What you have opened or read, latest first", list: { _ in .history },
            whenEmpty: { _ in ["Nothing has been read yet.", "Each story that you open is listed here."] }))

    package static let downloads: Feed = Feed(
        .library(
            "downloads", summary: "What download has kept for reading offline", list: { _ in .downloads },
            whenEmpty: { _ in
                ["Nothing has been downloaded.", "newsbell download top keeps the front page for a journey."]
            }))
}

extension FeedKind {
    package static let librarySearch: FeedKind = search("local", lastWordIsUnfinished: false)
    /// The search as the user types it. This kind is not in the catalog, so it cannot be named.
    package static let typedLibrarySearch: FeedKind = search("typed-local", lastWordIsUnfinished: true)

    private static func search(_ name: String, lastWordIsUnfinished: Bool) -> FeedKind {
        library(
            name, argument: Argument("WORDS"), summary: "Search of what you have read, saved or downloaded",
            list: { .search($0, lastWordIsUnfinished: lastWordIsUnfinished) },
            whenEmpty: { ["Nothing stored has “\($0)”.", "Only what you have read, saved or downloaded is searched."] })
    }

    /// Both closures are given the feed's argument.
    fileprivate static func library(
        _ name: String, argument: Argument? = nil, summary: String, order: Order = .unlabelled,
        traits: Set<Trait> = [.countsResults, .listsWhatWasRead], list: @escaping @Sendable (String) -> LibraryList,
        whenEmpty: @escaping @Sendable (String) -> [Message]
    ) -> FeedKind {
        var wording = Wording(outage: "Cannot read the library")
        wording.empty = whenEmpty
        return FeedKind(
            service: .local, name: name, argument: argument, summary: summary, order: order, pace: .local,
            traits: traits.union([.hasDiscussions]), wording: wording
        ) { feed, _ in list(feed.argument ?? "") }
    }
}
