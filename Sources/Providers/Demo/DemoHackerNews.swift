import NewsbellPlatform
import NewsbellText

/// A simulated Hacker News and its search. The contents depend only on the time.
struct DemoHackerNews {
    private static let listLength: Int = 200

    let start: Timestamp
    let now: Timestamp

    func resource(_ name: String) -> JSON {
        if let id = Int(name) {
            return item(id)
        }
        return switch name {
        case "newstories": ids(of: newestFirst)
        case "beststories": ids(of: bestFirst)
        case "askstories": ids(of: ranked.filter(\.isQuestion))
        case "showstories": ids(of: ranked.filter { $0.title.hasPrefix("Show HN") })
        case "jobstories": ids(of: newestFirst.filter { $0.title.contains(" is hiring") })
        case "updates": JSON(fields: ["items": ids(of: Array(newestFirst.prefix(15) + ranked.prefix(15)))])
        case "maxitem": JSON(newestFirst.first?.id)
        default: ids(of: ranked)
        }
    }

    func user(_ name: String) -> JSON {
        guard DemoWords.users.contains(name) else { return .null }
        let items = newestFirst.flatMap { story in
            story.comments.reversed().filter { story.author(of: $0) == name } + (story.author == name ? [story.id] : [])
        }
        return JSON(fields: [
            "id": JSON(name), "karma": JSON(items.count * 31),
            "created": JSON(Int(start - Seconds(name.count * 300) * .day)),
            "about": JSON(DemoWords.about), "submitted": JSON(items.map { JSON($0) }),
        ])
    }

    func search(_ query: WebAddress, newestFirst isByDate: Bool) -> JSON {
        let words = (query.parameter("query") ?? "").lowercased().split(separator: " ")
        let tags = (query.parameter("tags") ?? "").split(separator: ",")
        let author = tags.first { $0.hasPrefix("author_") }.map { String($0.trimmingPrefix("author_")) }
        func isHit(_ text: String, by writer: String) -> Bool {
            (author == nil || author == writer) && words.allSatisfy(text.lowercased().contains)
        }
        let stories = isByDate ? newestFirst : bestFirst
        if tags.contains("comment") {
            let hits = stories.prefix(40).flatMap { story in
                story.comments.filter { isHit(story.text(of: $0), by: story.author(of: $0)) }.prefix(1).map {
                    hit(of: $0, on: story)
                }
            }
            return JSON(fields: ["hits": JSON(hits), "nbPages": JSON(1)])
        }
        let found = stories.filter { isHit($0.title + " " + ($0.url ?? ""), by: $0.author) }
        let hits = found.map { story in
            JSON(fields: [
                "objectID": JSON(String(story.id)),
                "title": JSON(story.title),
                "url": JSON(story.url),
                "author": JSON(story.author),
                "points": JSON(story.score),
                "num_comments": JSON(story.commentCount),
                "created_at_i": JSON(Int(story.time)),
            ])
        }
        return JSON(fields: ["hits": JSON(hits), "nbPages": JSON(1)])
    }

    private func hit(of comment: Int, on story: DemoStory) -> JSON {
        JSON(fields: [
            "objectID": JSON(String(comment)), "comment_text": JSON(story.text(of: comment)),
            "author": JSON(story.author(of: comment)), "created_at_i": JSON(story.time(of: comment)),
            "parent_id": JSON(story.parent(of: comment)), "story_id": JSON(story.id), "story_title": JSON(story.title),
        ])
    }

    private var newestFirst: [DemoStory] {
        let newest = Int(max(0, now - start) / DemoStory.arrivalGap)
        return (0..<Self.listLength).map { DemoStory(number: newest - $0, start: start, now: now) }
    }

    private var ranked: [DemoStory] { newestFirst.sorted { $0.heat > $1.heat } }
    private var bestFirst: [DemoStory] { newestFirst.sorted { $0.score > $1.score } }

    private func ids(of stories: [DemoStory]) -> JSON {
        JSON(stories.map { JSON($0.id) })
    }

    private func item(_ id: Int) -> JSON {
        guard let story = DemoStory.holding(item: id, start: start, now: now) else { return .null }
        guard id == story.id else { return comment(id, on: story) }
        return JSON(fields: [
            "id": JSON(id),
            "type": JSON("story"),
            "by": JSON(story.author),
            "time": JSON(Int(story.time)),
            "title": JSON(story.title),
            "url": JSON(story.url),
            "text": JSON(story.isQuestion ? DemoWords.question : nil),
            "score": JSON(story.score),
            "descendants": JSON(story.commentCount),
            "kids": JSON(story.replies(to: id).map { JSON($0) }),
        ])
    }

    private func comment(_ id: Int, on story: DemoStory) -> JSON {
        JSON(fields: [
            "id": JSON(id),
            "type": JSON("comment"),
            "by": JSON(story.author(of: id)),
            "time": JSON(story.time(of: id)),
            "parent": JSON(story.parent(of: id)),
            "text": JSON(story.text(of: id)),
            "kids": JSON(story.replies(to: id).map { JSON($0) }),
        ])
    }
}
