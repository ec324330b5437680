import NewsbellModel

/// The changes that the user has made in this run, to write again if the library loses them.
struct ReplayLog {
    private(set) var changes: [MarkChange] = []
    private var checkedAt: ChangeLog.Revision?
    private var erasures: Int?

    /// A mark on a list is left out, since another library has other rows.
    var replay: [MarkChange] { changes.filter { $0.listMark == nil } }

    mutating func add(_ written: [MarkChange]) {
        changes += written.filter(\.isByUser)
    }

    /// Drops the changes that any process has since undone or forgotten, so that a replay does not bring them back.
    mutating func dropOutdatedChanges(in database: Database, at revision: ChangeLog.Revision) throws {
        guard revision != checkedAt else { return }
        let currentErasures = try database.integer("SELECT erasures FROM library")
        if let erasures, erasures != currentErasures {
            changes = []
        }
        if !changes.isEmpty {
            let tail = try ChangeLog(database: database).tail(from: checkedAt, to: revision)
            changes = try changes.filter { change in
                guard let (story, holds) = change.claim, tail.affects(story) else { return true }
                return holds(try StateTable(database: database).state(of: story))
            }
        }
        checkedAt = revision
        erasures = currentErasures
    }
}

extension MarkChange {
    /// The story that this change marks, and a test of whether its state still shows the change.
    fileprivate var claim: (StoryIdentity, (StoryState) -> Bool)? {
        switch self {
        case .read(let story, _, _): (story, \.isRead)
        case .unread(let story): (story, { !$0.isRead })
        case .hidden(let story, _): (story, \.isHidden)
        case .shownAgain(let story): (story, { !$0.isHidden })
        case .saved(let story, _): (StoryIdentity(unloaded: story.id), \.isSaved)
        case .unsaved(let story): (StoryIdentity(unloaded: story.id), { !$0.isSaved })
        case .followed(let id, _): (StoryIdentity(unloaded: id), \.isSaved)
        default: nil
        }
    }
}
