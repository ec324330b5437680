import NewsbellPlatform

/// An invented story at a given time. Number 0 is the last story posted before the demo starts.
struct DemoStory {
    static let arrivalGap: Seconds = 6
    private static let gapBeforeStart: Seconds = 170
    private static let firstID: Int = 50_000_000
    /// A story's comments take the ids after its own.
    private static let idsPerStory: Int = 100

    let number: Int
    let start: Timestamp
    let now: Timestamp

    /// The story that an item belongs to, or nil for an id that the demo does not use.
    static func holding(item id: Int, start: Timestamp, now: Timestamp) -> DemoStory? {
        guard (1..<firstID * 2).contains(id) else { return nil }
        return DemoStory(number: id / idsPerStory - firstID / idsPerStory, start: start, now: now)
    }

    var id: Int { Self.firstID + number * Self.idsPerStory }
    var title: String { DemoWords.titles[wrapping: number] }
    var author: String { DemoWords.users[wrapping: number] }
    var isQuestion: Bool { title.hasPrefix("Ask HN") }
    var url: String? { isQuestion ? nil : "https://\(DemoWords.sites[wrapping: number]).example/\(id)" }
    var commentCount: Int { min(Self.idsPerStory - 1, score / [9, 5, 14, 7, 20, 11, 6][wrapping: number]) }
    /// The sort key of the front page.
    var heat: Double { Double(score) / (now - time + 2 * .hour) }

    var time: Timestamp {
        if number > 0 {
            return start + Seconds(number) * Self.arrivalGap
        }
        return start - 40 + Seconds(number) * Self.gapBeforeStart
    }

    var score: Int {
        let appeal = [3.0, 14, 1, 6, 31, 2, 9, 1, 22, 4, 48][wrapping: number]
        let age = max(0, now - time)
        return 1 + Int(appeal * (age / 100).squareRoot())
    }

    /// The comments' ids, oldest first.
    var comments: [Int] { (0..<commentCount).map { id + $0 + 1 } }

    func replies(to item: Int) -> [Int] {
        comments.filter { parent(of: $0) == item }
    }

    func author(of comment: Int) -> String { DemoWords.users[wrapping: number + (comment - id) * 5] }
    func text(of comment: Int) -> String { DemoWords.comments[wrapping: comment - id - 1] }
    func time(of comment: Int) -> Int { Int(min(now, time + Seconds((comment - id) * 20))) }

    func parent(of comment: Int) -> Int {
        // A repeating pattern of distances from a comment back to its parent. Nil means a top-level comment.
        let distances: [Int?] = [nil, 1, 1, 3, nil, 1, nil]
        guard let distance = distances[wrapping: comment - id - 1] else { return id }
        return comment - distance
    }
}
