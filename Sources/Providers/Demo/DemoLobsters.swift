import NewsbellPlatform
import NewsbellText

/// A simulated Lobsters. It has every fourth story of the simulated Hacker News, so that some links are on both.
struct DemoLobsters {
    private static let tags: [[String]] = [["compilers", "c"], ["hardware"], ["practices"], ["unix", "historical"]]

    let start: Timestamp
    let now: Timestamp

    func reply(to address: WebAddress) -> JSON {
        let name = String(address.path.split(separator: "/").last?.prefix { $0 != "." } ?? "")
        if let link = address.parameter("url") {
            return JSON(stories.filter { $0.url == link }.map { JSON(members: fields(of: $0)) })
        }
        if address.path.hasPrefix("/s/") {
            let story = Int(name, radix: 36).flatMap { DemoStory.holding(item: $0, start: start, now: now) }
            return story.map { JSON(members: fields(of: $0) + [("comments", comments(on: $0))]) } ?? .null
        }

        let listed =
            switch name {
            case "hottest", "active": stories.sorted { $0.heat > $1.heat }
            case "newest": stories
            default: stories.filter { Self.tags(of: $0).contains { name.split(separator: ",").contains($0[...]) } }
            }
        return JSON(listed.map { JSON(members: fields(of: $0)) })
    }

    private var stories: [DemoStory] {
        let newest = Int(max(0, now - start) / DemoStory.arrivalGap) / 4
        let all = (0..<30).map { DemoStory(number: (newest - $0) * 4, start: start, now: now) }
        return all.filter { !$0.title.contains(" HN") }
    }

    private static func tags(of story: DemoStory) -> [String] { tags[wrapping: story.number / 4] }

    private static func shortID(_ item: Int) -> JSON { JSON(String(item, radix: 36)) }

    private static func date(_ time: Int) -> JSON {
        let day = CalendarTime(unixTime: time)
        let fields = [day.month, day.day, day.hour, day.minute, day.second].map { ($0 < 10 ? "0" : "") + String($0) }
        return JSON("\(day.year)-\(fields[0])-\(fields[1])T\(fields[2...].joined(separator: ":"))Z")
    }

    private func fields(of story: DemoStory) -> [(key: String, value: JSON)] {
        [
            ("short_id", Self.shortID(story.id)), ("title", JSON(story.title)), ("url", JSON(story.url)),
            ("score", JSON(1 + story.score / 3)), ("comment_count", JSON(story.commentCount / 2)),
            ("created_at", Self.date(Int(story.time))), ("submitter_user", JSON(story.author)),
            ("tags", JSON(Self.tags(of: story).map { JSON($0) })),
        ]
    }

    private func comments(on story: DemoStory) -> JSON {
        let comments = story.comments.prefix(story.commentCount / 2).map { id in
            JSON(fields: [
                "short_id": Self.shortID(id), "parent_comment": Self.shortID(story.parent(of: id)),
                "comment": JSON(story.text(of: id)), "commenting_user": JSON(story.author(of: id)),
                "created_at": Self.date(story.time(of: id)),
            ])
        }
        return JSON(comments)
    }
}
