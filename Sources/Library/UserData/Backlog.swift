import NewsbellModel

/// The writes that are waiting for the disk, in order.
struct Backlog {
    /// The most that are kept of the writes that the reader makes by itself. The user's own are never dropped.
    static let automaticLimit: Int = 5000

    private(set) var writes: [UserWrite] = []

    var isEmpty: Bool { writes.isEmpty }

    mutating func append(_ newWrites: [UserWrite]) {
        writes += newWrites
        guard writes.count > Self.automaticLimit else { return }
        dropSupersededWrites()
        dropOldestAutomaticWrites()
    }

    mutating func removeUsersOwn() {
        writes.removeAll { !$0.isAutomatic }
    }

    mutating func prepend(_ earlierWrites: [UserWrite]) {
        writes = earlierWrites + writes
    }

    /// A followed story is written again each time that it changes, and only its last state matters.
    private mutating func dropSupersededWrites() {
        var laterStories: Set<StoryID> = []
        let newestFirst = writes.reversed().filter { write in
            guard case .keptStory(let story) = write, story.body != .inStore else { return true }
            return laterStories.insert(story.id).inserted
        }
        writes = newestFirst.reversed()
    }

    private mutating func dropOldestAutomaticWrites() {
        // Going well below the limit spares the next writes this walk.
        var excess = writes.count(where: \.isAutomatic) - Self.automaticLimit * 3 / 4
        writes.removeAll { write in
            guard excess > 0, write.isAutomatic else { return false }
            excess -= 1
            return true
        }
    }
}

extension UserWrite {
    var isAutomatic: Bool {
        switch self {
        case .mark(let change): change.chosenStory == nil
        case .visit: true
        case .keptStory, .place, .articlePlace: false
        }
    }
}
