import NewsbellModel
import NewsbellPlatform

/// The marks, and the stories that are kept with them.
struct UserData {
    var marks: Marks = Marks()
    var keptStories: [StoryID: Story] = [:]

    mutating func apply(_ writes: [UserWrite]) {
        for write in writes {
            switch write {
            case .mark(let change): marks.apply(change)
            case .keptStory(let story): keep(story)
            case .place, .articlePlace, .visit: break
            }
        }
    }

    /// Takes the value of `newer`. The large parts that are unchanged stay, since snapshots share their memory.
    mutating func replace(with newer: UserData) {
        var newer = newer
        if newer.marks.read == marks.read {
            newer.marks.read = marks.read
        }
        if newer.keptStories == keptStories {
            newer.keptStories = keptStories
        }
        self = newer
    }

    /// The writes that add all this to a file, and remove nothing from it.
    func writesToRestore(now: Timestamp) -> [UserWrite] {
        var changes: [MarkChange] = []
        changes += marks.saved.map { .saved($0.key, at: $0.value) }
        changes += marks.follows.map { .followed($0.key, $0.value) }
        changes += marks.read.ids.map { .read($0, comments: marks.read[$0] ?? 0, at: now) }
        changes += marks.hidden.map { .hidden($0, at: now) }
        changes += marks.waitingAlerts.map { .alerted($0) }
        changes += marks.unseen.map { .arrived(feed: $0.key, Array($0.value), at: now) }
        changes += marks.recap.map { .reachedFrontPage($0.key, $0.value) }
        return keptStories.values.map(UserWrite.keptStory) + changes.map(UserWrite.mark)
    }

    private mutating func keep(_ story: Story) {
        var story = story
        if story.body == .inStore, let known = keptStories[story.id] {
            story.body = known.body
        }
        keptStories[story.id] = story
    }
}
