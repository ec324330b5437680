import Scheduling
import Text

/// An invented Hacker News and its search, as a function of time.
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

    func search(_ text: String, newestFirst isByDate: Bool) -> JSON {
        let words = text.lowercased().split(separator: " ")
        let found = (isByDate ? newestFirst : bestFirst).filter { words.allSatisfy($0.title.lowercased().contains) }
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
        let position = id - story.id
        let time = min(now, story.time + Seconds(position * 20))
        return JSON(fields: [
            "id": JSON(id),
            "type": JSON("comment"),
            "by": JSON(DemoWords.users[wrapping: story.number + position * 5]),
            "time": JSON(Int(time)),
            "parent": JSON(story.parent(of: id)),
            "text": JSON(DemoWords.comments[wrapping: position - 1]),
            "kids": JSON(story.replies(to: id).map { JSON($0) }),
        ])
    }
}
