import Foundation

/// A generator that repeats itself, so that a failure can be run again by its seed.
struct SeededRandom: RandomNumberGenerator {
    /// `NEWSBELL_SEEDS=500` makes every seeded test run that many.
    static let seeds = Array(1...(ProcessInfo.processInfo.environment["NEWSBELL_SEEDS"].flatMap(Int.init) ?? 4))

    static let awkwardText = [
        "word", " ", " ", "\n", "\r\n", "\t", "\u{1B}[2J", "\u{07}", "\u{9B}", "\u{202E}", "\0", "日本", "e\u{301}",
        "\u{301}",
        "🏳️‍🌈", "👍🏽", "שלום", "हिन्दी", "\u{AD}", "%s", "\\", "\"", "'", "#", "=", ":", ",", "-", "99999999999999999999",
    ]

    private var state: UInt64

    init(_ seed: Int) { state = UInt64(seed) }

    mutating func next() -> UInt64 {
        func step() -> UInt64 {
            state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
            return state >> 32
        }
        return step() << 32 | step()
    }

    mutating func number(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &self) }
    mutating func pick<Element>(_ elements: [Element]) -> Element { elements[number(0...elements.count - 1)] }

    mutating func text(_ pieces: [String], upTo length: Int = 30) -> String {
        (0..<number(0...length)).map { _ in pick(number(0...1) == 0 ? Self.awkwardText : pieces) }.joined()
    }
}
