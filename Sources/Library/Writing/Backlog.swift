import NewsbellModel

/// The changes that are waiting for the disk, in order.
struct Backlog {
    /// The most changes to keep that the user did not make. The user's own are never dropped.
    static let automaticLimit: Int = 5000

    private(set) var changes: [MarkChange] = []

    /// The changes that can share the next transaction.
    var changesBeforeListMark: [MarkChange] { Array(changes.prefix { $0.listMark == nil }) }

    mutating func append(_ newChanges: [MarkChange]) {
        changes += newChanges
        guard changes.count > Self.automaticLimit else { return }
        // Going well below the limit spares the next appends this walk.
        var excess = changes.count { !$0.isByUser } - Self.automaticLimit * 3 / 4
        changes.removeAll { change in
            guard excess > 0, !change.isByUser else { return false }
            excess -= 1
            return true
        }
    }

    mutating func prepend(_ earlierChanges: [MarkChange]) {
        replaceFirst(0, with: earlierChanges)
    }

    mutating func replaceFirst(_ count: Int, with others: [MarkChange]) {
        changes.replaceSubrange(..<count, with: others)
    }
}

extension MarkChange {
    var listMark: ListMark? {
        switch self {
        case .markedList(let mark), .unmarkedList(let mark): mark
        default: nil
        }
    }
}
