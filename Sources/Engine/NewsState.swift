import NewsbellModel

/// What the engine knows at one moment, for the parts that only read it.
struct NewsState {
    let configuration: FeedConfiguration
    let attention: Attention
    let poller: FeedPoller
    let lists: LibraryLists
    let stories: StoryCache
    let marks: Marks

    /// A feed's loaded ids, in order, whether or not each gets a row.
    func ids(in feed: Feed) -> [StoryID] {
        lists.pages[feed]?.ids ?? poller.list(of: feed)?.ids ?? []
    }

    func concealment(of id: StoryID, in feed: Feed) -> Concealment? {
        // This runs for every row of every snapshot, so mutes are tried only where one is known to match.
        configuration.concealment(
            of: stories.possiblyMuted.contains(id) ? stories[id] : nil, state: marks[id], in: feed)
    }

    func isGone(_ id: StoryID, in feed: Feed) -> Bool {
        stories.gone.contains(id) && !feed.has(.hidesNothing)
    }

    func isMuted(_ id: StoryID, in feed: Feed) -> Bool {
        if case .muted = concealment(of: id, in: feed) { true } else { false }
    }

    /// Whether the user must not be told of the story: it is hidden, muted or withdrawn.
    func isSilenced(_ id: StoryID, in feed: Feed) -> Bool {
        isGone(id, in: feed) || ![nil, .read].contains(concealment(of: id, in: feed))
    }
}
