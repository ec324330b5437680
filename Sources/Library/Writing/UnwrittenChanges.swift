import NewsbellModel
import NewsbellText

/// The user's changes that had not reached the library when the run ended.
package struct UnwrittenChanges: Sendable {
    /// For a library that has not answered in time.
    static let unknown: UnwrittenChanges = {
        var changes = UnwrittenChanges([], reason: "it did not answer")
        changes.additions = ["the latest saves and marks, perhaps"]
        return changes
    }()

    private var additions: [String] = []
    /// A file that is set aside can only add marks, so these are always lost.
    private var removals: [String] = []
    private let reason: String
    /// Whether the additions are in a file that the next start will merge.
    var areAdditionsSetAside: Bool = false

    init(_ changes: [MarkChange], reason: String) {
        self.reason = reason
        var net = Marks()
        changes.forEach { net.apply($0) }
        for change in changes {
            switch change {
            case .saved(let story, _) where net[story.id].isSaved:
                additions.append("\(net.follows[story.id] == nil ? "saved" : "followed"): \(story.name)")
            case .unsaved(let story) where !net[story.id].isSaved: removals.append("unsaved: \(story.name)")
            case .unfollowed(let story) where net.follows[story.id] == nil: removals.append("unfollowed: \(story.name)")
            case .unread(let story) where !net[story.id].isRead: removals.append("unread: \(story.id.key)")
            case .shownAgain(let story) where !net[story.id].isHidden:
                removals.append("no longer hidden: \(story.id.key)")
            case .visited(let story, _) where !net[story.id].isRead: additions.append("in the history: \(story.name)")
            case .markedList(let mark), .unmarkedList(let mark):
                removals += mark.kind == .read ? ["the marking of \(mark.query.feed.name)"] : []
            case .requested(let request): additions.append("a change to the subscription of \(request.feed.address)")
            default: break
            }
        }
        let readCount = net.states.values.count(where: \.isRead)
        let hiddenCount = net.states.values.count(where: \.isHidden)
        additions += readCount > 0 ? [readCount.counting("read mark")] : []
        additions += hiddenCount > 0 ? [hiddenCount.counting("hidden story", plural: "hidden stories")] : []
    }

    var isEmpty: Bool { additions.isEmpty && removals.isEmpty }
    package var isAnyLost: Bool { !lost.isEmpty }

    package var report: String {
        var lines = ["cannot write to the library: \(reason)"]
        if areAdditionsSetAside && !additions.isEmpty {
            lines += ["these are set aside, and the next start will take them in:"] + additions.withoutRepeats
        }
        if isAnyLost {
            lines += ["these were not kept:"] + lost.withoutRepeats
        }
        return lines.joined(separator: "\n")
    }

    private var lost: [String] { areAdditionsSetAside ? removals : additions + removals }
}

extension Story {
    fileprivate var name: String { [title, link].compactMap { $0 }.joined(separator: "  ") }
}
