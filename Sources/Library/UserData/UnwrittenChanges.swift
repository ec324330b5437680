import NewsbellModel
import NewsbellText

/// What the user made that had not reached the store when the run ended.
package struct UnwrittenChanges: Sendable {
    private var additions: [String] = []
    private var removals: [String] = []
    private let reason: String
    /// Whether the additions are in a file that the next start will take in.
    var areAdditionsKept: Bool = false

    init(writes: [UserWrite], stories: [StoryID: Story], reason: String) {
        self.reason = reason
        var net = UserData()
        net.apply(writes)
        func name(of id: StoryID) -> String {
            guard let story = stories[id] else { return id.key }
            return [story.title, story.link].compactMap { $0 }.joined(separator: "  ")
        }
        for id in net.marks.savedIDs {
            additions.append("\(net.marks.follows[id] == nil ? "saved" : "followed"): \(name(of: id))")
        }
        let readCount = net.marks.read.ids.count { !$0.isLink }
        if readCount > 0 {
            additions.append(readCount.counting("read mark"))
        }
        let hiddenCount = net.marks.hidden.count { !$0.isLink }
        if hiddenCount > 0 {
            additions.append(hiddenCount.counting("hidden story", plural: "hidden stories"))
        }
        for case .mark(let change) in writes {
            switch change {
            case .unsaved(let id) where net.marks.saved[id] == nil: removals.append("unsaved: \(name(of: id))")
            case .unfollowed(let id) where net.marks.follows[id] == nil: removals.append("unfollowed: \(name(of: id))")
            case .unread(let id) where net.marks.read[id] == nil && !id.isLink:
                removals.append("unread: \(name(of: id))")
            case .shownAgain(let id) where !net.marks.hidden.contains(id) && !id.isLink:
                removals.append("no longer hidden: \(name(of: id))")
            default: break
            }
        }
        removals = removals.withoutRepeats
    }

    /// For a store that has not answered in time, so that nothing is known.
    static var unknown: UnwrittenChanges {
        var changes = UnwrittenChanges(writes: [], stories: [:], reason: "it did not answer")
        changes.additions = ["the latest saves and marks, perhaps"]
        return changes
    }

    var isEmpty: Bool { additions.isEmpty && removals.isEmpty }

    package var isAnyLost: Bool { !lost.isEmpty }

    package var report: String {
        var lines = ["cannot write to the store: \(reason)"]
        if areAdditionsKept && !additions.isEmpty {
            lines.append("these are set aside, and the next start will take them in:")
            lines += additions
        }
        if isAnyLost {
            lines.append("these were not kept:")
            lines += lost
        }
        return lines.joined(separator: "\n")
    }

    private var lost: [String] { areAdditionsKept ? removals : additions + removals }
}
