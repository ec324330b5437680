import Feeds
import Text

/// An invented Hacker News, as a function of time. Story number 0 is the last before the start.
struct DemoHackerNews {
    private static let arrivalGap: Timestamp = 6
    private static let firstID: Int = 50_000_000
    /// A story's comments take the ids after its own.
    private static let idsPerStory: Int = 100

    let start: Timestamp
    let now: Timestamp

    private var numbers: [Int] {
        let newest = Int(max(0, now - start) / Self.arrivalGap)
        return Array((newest - 199...newest).reversed())
    }

    func resource(_ name: String) -> JSON {
        if let id = Int(name) { return item(id) }
        let ranked = numbers.sorted { (heat($0), $0) > (heat($1), $1) }
        let listed: [Int] =
            switch name {
            case "newstories": numbers
            case "beststories": numbers.sorted { (score($0), $0) > (score($1), $1) }
            case "askstories": ranked.filter { title($0).hasPrefix("Ask HN") }
            case "showstories": ranked.filter { title($0).hasPrefix("Show HN") }
            case "jobstories": numbers.filter { title($0).contains(" is hiring") }
            default: ranked
            }
        guard name == "updates" else { return JSON(listed.map { JSON(id($0)) }) }
        return JSON(fields: ["items": JSON((numbers.prefix(15) + ranked.prefix(15)).map { JSON(id($0)) })])
    }

    func search(_ query: [String: String], byDate: Bool) -> JSON {
        let words = (query["query"] ?? "").lowercased().split(separator: " ")
        let found = numbers.filter { words.allSatisfy(title($0).lowercased().contains) }
        let hits = (byDate ? found : found.sorted { score($0) > score($1) }).map { number in
            JSON(fields: [
                "objectID": JSON(String(id(number))), "title": JSON(title(number)), "url": JSON(url(number)),
                "author": JSON(DemoWords.users[wrapping: number]), "points": JSON(score(number)),
                "num_comments": JSON(commentCount(number)), "created_at_i": JSON(Int(time(number))),
            ])
        }
        return JSON(fields: ["hits": JSON(hits), "nbPages": JSON(1)])
    }

    private func item(_ id: Int) -> JSON {
        guard (1..<Self.firstID * 2).contains(id) else { return .null }
        let (number, index) = ((id - id % Self.idsPerStory - Self.firstID) / Self.idsPerStory, id % Self.idsPerStory)
        let storyID = self.id(number)
        let replies = JSON(
            (0..<commentCount(number)).filter { parent(of: $0 + 1) == index }.map { JSON(storyID + $0 + 1) })
        guard index == 0 else {
            return JSON(fields: [
                "id": JSON(id), "type": JSON("comment"), "by": JSON(DemoWords.users[wrapping: number + index * 5]),
                "time": JSON(Int(min(now, time(number) + Timestamp(index * 20)))),
                "parent": JSON(storyID + parent(of: index)),
                "text": JSON(DemoWords.comments[wrapping: index - 1]), "kids": replies,
            ])
        }
        return JSON(fields: [
            "id": JSON(id), "type": JSON("story"), "by": JSON(DemoWords.users[wrapping: number]),
            "time": JSON(Int(time(number))), "title": JSON(title(number)), "url": JSON(url(number)),
            "text": JSON(url(number) == nil ? DemoWords.question : nil), "score": JSON(score(number)),
            "descendants": JSON(commentCount(number)), "kids": replies,
        ])
    }

    private func parent(of index: Int) -> Int {
        let back = [0, 1, 1, 3, 0, 1, 0][wrapping: index - 1]
        return back == 0 ? 0 : index - back
    }

    private func id(_ number: Int) -> Int { Self.firstID + number * Self.idsPerStory }
    private func title(_ number: Int) -> String { DemoWords.titles[wrapping: number] }
    private func time(_ number: Int) -> Timestamp {
        start + Timestamp(number) * (number > 0 ? Self.arrivalGap : 170) - (number > 0 ? 0 : 40)
    }
    private func heat(_ number: Int) -> Double { Double(score(number)) / (now - time(number) + 2 * .hour) }

    private func url(_ number: Int) -> String? {
        title(number).hasPrefix("Ask HN") ? nil : "https://\(DemoWords.sites[wrapping: number]).example/\(id(number))"
    }

    private func score(_ number: Int) -> Int {
        let appeal = [3.0, 14, 1, 6, 31, 2, 9, 1, 22, 4, 48][wrapping: number]
        return 1 + Int(appeal * (max(0, now - time(number)) / 100).squareRoot())
    }

    private func commentCount(_ number: Int) -> Int { min(Self.idsPerStory - 1, score(number) / 3) }
}
