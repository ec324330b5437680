import NewsbellModel

/// The SQL for one paged list. Its rows are states, named `s`, and its statements take the parameter `:list`.
struct ListSQL {
    /// The rows that a statement needs. Each subset has an index, so that a short one is not sought in the whole list.
    enum Subset {
        case all, unread, unseen
    }

    /// Up to this many web feeds, sorting their entries is quicker than walking all entries by time.
    private static let fewSources: Int = 50

    let query: ListQuery

    /// The column by which the list is sorted, highest first. Ties go by `s.number`.
    var sortKey: String {
        switch query.list {
        case .saved: "saved_at"
        case .history: "s.visited_at"
        default: "s.time"
        }
    }

    /// The text after `FROM`, ending in a condition. It includes hidden, muted and repeated rows.
    func members(_ subset: Subset = .all, joining join: String = "") -> String {
        let narrowing =
            switch subset {
            case .all: "true"
            case .unread: "NOT s.is_read"
            case .unseen: "s.is_unseen"
            }
        guard let sources = query.list.sources else {
            return query.list == .saved
                ? "saves INDEXED BY saves_by_time CROSS JOIN states AS s ON s.story = saves.id \(join) WHERE unsaved_at IS NULL AND \(narrowing)"
                : "states AS s INDEXED BY states_by_visit \(join) WHERE s.visited_at IS NOT NULL AND \(narrowing)"
        }
        guard sources.count > Self.fewSources || subset == .unseen else {
            return "\(Self.membersByFeed(joining: join)) AND \(narrowing)"
        }
        let index = [.all: "states_by_time", .unread: "states_unread", .unseen: "states_unseen"][subset] ?? ""
        return
            "states AS s INDEXED BY \(index) \(join) WHERE s.feed IS NOT NULL AND \(narrowing) AND \(Self.isListed("s"))"
    }

    /// Like `members`, for the one web feed `:feed`.
    static func members(ofOneFeedJoining join: String) -> String {
        "states AS s INDEXED BY states_by_feed \(join) WHERE s.feed = :feed"
    }

    /// The rows of the list, as the text after `FROM`.
    func rows(_ subset: Subset = .all) -> String {
        members(subset == .all && hidesRead ? .unread : subset) + " AND " + isShown
    }

    var isShown: String {
        let concealment = query.showsHidden ? "false" : "\(isHidden) OR \(isMuted) OR \(isHiddenAsRead)"
        let filter = query.filter == nil ? "true" : Self.matches("passes_filter")
        return "NOT (\(concealment) OR \(isRepeat)) AND \(filter)"
    }

    var isHidden: String { query.feed.has(.hidesNothing) ? "false" : "s.hidden_at IS NOT NULL" }
    var isHiddenAsRead: String { query.hidesRead ? "s.is_read" : "false" }
    var isMuted: String { query.mutes.isEmpty ? "false" : Self.matches("is_muted") }

    /// A link that several of the list's web feeds carry stays with the one that had it first.
    var isRepeat: String {
        guard query.list.sources?.count ?? 0 > 1 else { return "false" }
        return """
            (s.is_repeat AND EXISTS (SELECT 1 FROM states AS twin
                WHERE twin.link = s.link AND twin.number < s.number AND \(Self.isListed("twin"))))
            """
    }

    static func isListed(_ state: String) -> String {
        "EXISTS (SELECT 1 FROM list_sources WHERE list = :list AND feed = \(state).feed)"
    }

    var hidesRead: Bool { query.hidesRead && !query.showsHidden }

    private static func membersByFeed(joining join: String) -> String {
        "states AS s INDEXED BY states_by_feed \(join) WHERE s.feed IN (SELECT feed FROM list_sources WHERE list = :list)"
    }

    private static func matches(_ column: String) -> String {
        "EXISTS (SELECT 1 FROM list_matches WHERE list = :list AND feed = coalesce(s.feed, 0) AND number = s.number AND \(column))"
    }
}
