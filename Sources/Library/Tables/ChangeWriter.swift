import NewsbellModel
import NewsbellPlatform

/// Turns each `MarkChange` into SQL. Every mark is a row of its own, so processes that write at once lose nothing.
struct ChangeWriter {
    let database: Database
    let now: Timestamp

    private var states: StateTable { StateTable(database: database) }

    func write(_ change: MarkChange) throws {
        switch change {
        case .read(let story, let comments, let time):
            try states.markRead(story, comments: comments, at: time)
        case .unread(let story):
            try states.markUnread(story)
        case .hidden(let story, let time):
            try states.setHidden(story, at: time)
        case .shownAgain(let story):
            try states.setHidden(story, at: nil)
        case .visited(let story, let time):
            try states.visit(ItemTable(database: database).keep(story, at: time), at: time)
        case .saved(let story, let time):
            try SaveTable(database: database).save(story, at: time)
        case .unsaved(let story):
            try SaveTable(database: database).unsave(story.id, at: now)
            try write(.unfollowed(story))
        case .markedList, .unmarkedList:
            assertionFailure("A ListMarker writes these, in several transactions")
        case .discussionPlace(let id, let place):
            try database.upsert(
                into: "discussion_places", ["story": id, "visited_at": now, "place": PlaceRecord(place).json()])
        case .openedDiscussion(let id, let time, let newest):
            try database.run(
                """
                INSERT INTO discussion_places (story, visited_at, newest_seen) VALUES (:id, :time, :newest)
                ON CONFLICT DO UPDATE SET visited_at = :time, newest_seen = coalesce(newest_seen, :newest)
                """, ["id": id, "time": time, "newest": newest])
        case .articlePlace(let url, let place):
            try database.upsert(
                into: "article_places",
                ["url": url, "block": place.block, "lines_passed": place.linesPassed, "read_at": now])
        case .announced(let feed, let number):
            try database.run(
                "INSERT INTO announced_entries VALUES (:list, :number) ON CONFLICT DO UPDATE SET up_to = max(up_to, :number)",
                ["list": feed, "number": number])
        case .followed(let id, let follow):
            try notice(
                "REPLACE INTO followed_stories VALUES (:story, :until, :comments)", of: [id],
                ["until": follow.until, "comments": follow.comments])
        case .unfollowed(let story):
            try notice("DELETE FROM followed_stories WHERE story = :story", of: [story.id])
        case .countedComments(let id, let count):
            try notice("UPDATE followed_stories SET comments = :count WHERE story = :story", of: [id], ["count": count])
        case .arrived(let feed, let ids, let time):
            try notice(
                "INSERT OR IGNORE INTO feed_arrivals (feed, story, arrived_at) VALUES (:feed, :story, :time)", of: ids,
                ["feed": feed, "time": time])
            // If another process has recorded these arrivals and seen them, the writer's own marks are out of date.
            try ChangeLog(database: database).add(.notices)
        case .seen(let feed, let ids):
            try setSeen(true, ids, in: feed)
        case .unseen(let feed, let ids):
            try setSeen(false, ids, in: feed)
        case .alerted(let alert):
            // The alert's claim has usually written it already.
            try NoticeTables(database: database).claim(alert, quietSince: alert.at - 1)
            try ChangeLog(database: database).add(.notices)
        case .visitedAlerts(let id):
            try notice("UPDATE story_alerts SET visited = 1 WHERE story = :story", of: [id])
        case .reachedFrontPage(let id, let rank, let time):
            try notice(
                """
                INSERT INTO recap_entries VALUES (:story, :time, :rank)
                ON CONFLICT DO UPDATE SET best_rank = min(best_rank, :rank)
                """, of: [id], ["time": time, "rank": rank])
        case .folded(let group, let isFolded):
            try database.run(
                isFolded ? "REPLACE INTO folded_groups VALUES (:name)" : "DELETE FROM folded_groups WHERE name = :name",
                ["name": group])
        case .requested(let request):
            try ServerRequestTable(database: database).add(request)
        case .pressedKey(let time):
            try database.run(
                """
                INSERT INTO sitting (only, last_key_at) VALUES (1, :time) ON CONFLICT DO UPDATE
                SET previous_end = iif(:time - last_key_at >= :gap, last_key_at, previous_end), last_key_at = :time
                """, ["time": time, "gap": Sitting.gap])
            try ChangeLog(database: database).add(.notices)
        }
    }

    private func setSeen(_ isSeen: Bool, _ ids: [StoryID], in feed: String) throws {
        try notice(
            "UPDATE feed_arrivals SET seen = :seen WHERE feed = :feed AND story = :story", of: ids,
            ["seen": isSeen, "feed": feed])
        for id in ids {
            try states.setUnseen(!isSeen, id)
        }
    }

    /// Runs a statement for each `:story`, and logs those that it changes.
    private func notice(_ sql: String, of ids: [StoryID], _ arguments: SQLArguments = [:]) throws {
        for id in ids {
            try database.run(sql, arguments + ["story": id])
            if database.changedRows > 0 {
                try ChangeLog(database: database).add(.notices, story: id)
            }
        }
    }
}
