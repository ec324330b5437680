import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// Turns the user's commands into changes of marks, and remembers how to undo them.
struct MarkEditor: Sendable {
    private struct UndoStep: Sendable {
        /// Such as "hiding of “Title”".
        let name: String
        var changes: [MarkChange]
        var closedTab: Feed?
    }

    /// The changes that one command makes, and what the user is told of them.
    private struct Edit {
        var changes: [MarkChange]
        /// Set if the command can be undone.
        var name: String?
        var receipt: UserChange?
    }

    private static let followLength: Seconds = 7 * .day
    private static let undoLimit: Int = 200

    private var undoSteps: [UndoStep] = []

    mutating func handle(_ request: MarkRequest, for story: Story, _ mirror: inout LibraryMirror, _ round: inout Round)
    {
        if request == .read || request == .readAgain {
            keepRead(story.id)
        }
        // Saving what has just been unsaved is an undo, and so brings back the same copy.
        if request == .toggleSaved, !mirror.marks[story.id].isSaved,
            case .saved(let unsaved, let time) = undoSteps.last?.changes.first, unsaved.id == story.id
        {
            undoSteps.removeLast()
            return perform(
                Edit(changes: [.saved(unsaved, at: time)], name: "saving" + Self.title(of: story), receipt: .saved),
                on: story, &mirror, &round)
        }
        perform(
            Self.edit(for: request, of: story, marks: mirror.marks, now: round.now.wallTime), on: story, &mirror, &round
        )
    }

    /// Marks the given rows, and with them the rest of a paged list.
    mutating func markAll(
        _ kind: ListMark.Kind, _ ids: [StoryID], in feed: Feed, _ news: NewsState, _ mirror: inout LibraryMirror,
        _ round: inout Round
    ) {
        let now = round.now.wallTime
        let unseen = ids.filter(mirror.marks.unseen(in: feed).contains)
        let unread = kind == .read ? ids.filter { !mirror.marks[$0].isRead } : []
        var edit = Edit(changes: unseen.isEmpty ? [] : [.seen(feed: feed.name, unseen)], name: "marking as seen")
        edit.changes += unread.map { id in
            let story = news.stories[id]
            return .read(
                story?.identity ?? StoryIdentity(unloaded: id), comments: story.map { $0.comments ?? 0 }, at: now)
        }
        var count = unread.count
        if let page = news.lists.pages[feed], let extent = page.extent, extent.hasUnloadedRows {
            let query = news.lists.request(for: feed)?.query ?? page.request.query
            // Of the paged lists, only those of entries have unseen rows.
            var kinds: [ListMark.Kind] = query.list.sources == nil ? [] : [.seen]
            if kind == .read {
                kinds.append(.read)
            }
            edit.changes += kinds.map {
                .markedList(ListMark($0, query: query, newestEntry: mirror.newestEntry, at: now))
            }
            count = extent.counts?.unread ?? count
        }
        if kind == .read {
            edit.name = "marking of \(feed.shortName) as read"
            edit.receipt = .markedRead(count: count)
        }
        perform(edit, on: nil, &mirror, &round)
    }

    mutating func markRead(
        _ query: ListQuery, title: String, unreadCount: Int, _ mirror: inout LibraryMirror, _ round: inout Round
    ) {
        let marks = [ListMark.Kind.seen, .read].map {
            MarkChange.markedList(ListMark($0, query: query, newestEntry: mirror.newestEntry, at: round.now.wallTime))
        }
        let edit = Edit(changes: marks, name: "marking of \(title) as read", receipt: .markedRead(count: unreadCount))
        perform(edit, on: nil, &mirror, &round)
    }

    /// The step is kept here so that one key undoes marks and closings in the order that they were made.
    mutating func noteClosedTab(_ feed: Feed) {
        undoSteps = (undoSteps + [UndoStep(name: feed.name, changes: [], closedTab: feed)]).suffix(Self.undoLimit)
    }

    mutating func undo(_ mirror: inout LibraryMirror, _ round: inout Round) {
        guard let step = undoSteps.popLast() else { return mirror.confirm(.nothingToUndo) }
        if let tab = step.closedTab { return round.request(.announce(.reopenTab(tab))) }
        step.changes.forEach { mirror.apply($0, &round) }
        mirror.confirm(.undone(step.name))
    }

    private mutating func perform(_ edit: Edit, on story: Story?, _ mirror: inout LibraryMirror, _ round: inout Round) {
        let opposites = edit.changes.reversed().flatMap {
            Self.opposite(of: $0, story: story, before: mirror.marks, now: round.now.wallTime)
        }
        if let name = edit.name, !opposites.isEmpty {
            undoSteps = (undoSteps + [UndoStep(name: name, changes: opposites)]).suffix(Self.undoLimit)
        }
        edit.changes.forEach { mirror.apply($0, &round) }
        edit.receipt.map { mirror.confirm($0) }
    }

    /// Undoing the marking of a whole feed must spare a story that has really been read since.
    private mutating func keepRead(_ id: StoryID) {
        for index in undoSteps.indices {
            let others = undoSteps[index].changes.filter {
                if case .unread(let story) = $0 { story.id != id } else { true }
            }
            if !others.isEmpty {
                undoSteps[index].changes = others
            }
        }
    }

    private static func title(of story: Story) -> String {
        " of “\(story.title.limited(to: 40))”"
    }

    private static func edit(for request: MarkRequest, of story: Story, marks: Marks, now: Timestamp) -> Edit {
        let state = marks[story.id]
        let title = title(of: story)
        let isFollowed = marks.isFollowing(story.id, at: now)
        let visitingAlerts: [MarkChange] =
            marks.waitingAlerts.contains { $0.story == story.id } ? [.visitedAlerts(story.id)] : []
        var reading = story.reading(at: now) + visitingAlerts
        if let follow = marks.follows[story.id], let count = story.comments, follow.comments < count {
            reading.append(.countedComments(story.id, count))
        }
        let seeing = marks.unseen.filter { $0.value.contains(story.id) }.keys.map {
            MarkChange.seen(feed: $0, [story.id])
        }
        switch request {
        case .read:
            return Edit(changes: reading + seeing)
        case .readAgain:
            return Edit(changes: [.visited(story, at: now)])
        case .unread:
            return Edit(changes: [.unread(story.identity)])
        case .visitAlerts:
            return Edit(changes: visitingAlerts)
        case .toggleRead:
            return Edit(changes: state.isRead ? [.unread(story.identity)] : reading, name: "marking" + title)
        case .toggleSaved where state.isSaved:
            return Edit(
                changes: [.unsaved(story)], name: "unsaving" + title, receipt: .unsaved(wasFollowed: isFollowed))
        case .toggleSaved:
            return Edit(changes: [.saved(story, at: now)], name: "saving" + title, receipt: .saved)
        case .toggleFollowed where isFollowed:
            return Edit(changes: [.unfollowed(story)], receipt: .unfollowed)
        case .toggleFollowed:
            let follow = Follow(until: now + followLength, comments: story.comments ?? 0)
            return Edit(changes: [.saved(story, at: now), .followed(story.id, follow)], receipt: .followed)
        case .toggleHidden where state.isHidden:
            return Edit(changes: [.shownAgain(story.identity)], name: "hiding" + title, receipt: .shownAgain)
        case .toggleHidden:
            return Edit(
                changes: [.hidden(story.identity, at: now)] + seeing + visitingAlerts, name: "hiding" + title,
                receipt: .hidden)
        }
    }

    private static func opposite(of change: MarkChange, story: Story?, before: Marks, now: Timestamp) -> [MarkChange] {
        switch change {
        case .read(let identity, _, _):
            [.unread(identity)]
        case .unread(let identity):
            [.read(identity, comments: before[identity.id].commentsRead, at: now)]
                + [story].compactMap { $0.map { .visited($0, at: now) } }
        case .hidden(let identity, _):
            [.shownAgain(identity)]
        case .shownAgain(let identity):
            [.hidden(identity, at: now)]
        case .seen(let feed, let ids):
            [.unseen(feed: feed, ids)]
        case .saved(let story, _):
            [.unsaved(story)]
        case .unsaved(let story):
            [.saved(story, at: before[story.id].savedAt ?? now)]
                + [before.follows[story.id]].compactMap { $0.map { .followed(story.id, $0) } }
        case .markedList(let mark):
            [.unmarkedList(mark)]
        default:
            []
        }
    }
}
