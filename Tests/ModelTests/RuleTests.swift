import NewsbellModel
import Testing

@testable import TestSupport

struct RuleTests {
    func story(_ title: String) -> Story {
        var story = Story.item(1, title)
        story.url = "https://blog.example.com/"
        story.author = "poster"
        story.score = 10
        return story
    }

    @Test(arguments: [
        ("swift", "Why Swift?", true), ("swift", "Swiftly done", false), ("c++", "C++26 is out", true),
        ("c", "C++ and C#", false), (".net", "ASP.NET 9", true), ("ÉTÉ", "Un été chaud", true),
        ("日本", "日本語の本", true), ("мир", "Мировой", false), ("\"new york\"", "New York, again", true),
        ("\"new york\"", "York is new", false), ("york new", "York is new", true), ("site:example.com", "", true),
        ("site:ample.com", "", false), ("site: example.com", "", true), ("by:Poster score > 9", "", true),
        ("score>10", "", false), ("comments>0", "", false), ("score<11", "", true), ("score < 10", "", false),
        ("comments<5", "", false), ("swift*", "Swiftly done", true), ("swift*", "Unswift", false),
        ("\"swift*\"", "Swiftly done", false), ("rust -game", "Rust 2.0", true),
        ("rust -game", "Rust, the game", false),
        ("rust -\"the game\"", "Rust, the game", false), ("rust -site:example.com", "Rust", false),
        ("rust -game|film", "Rust, a film", false), ("rust|zig", "Zig 1.0", true), ("rust | zig", "Go", false),
        ("rust or zig", "Zig 1.0", true), ("rust OR zig", "Rust", true), ("rust and zig", "Zig, Rust", true),
        ("\"new york\"|paris score>5", "Paris", true), ("by:ada|by:poster", "", true),
        ("\"rust > go\"", "Rust > Go", true),
        ("‘rust’", "Rust", true), ("“new york”", "New York", true), ("'tis", "’Tis the season", true),
        ("\"or\"", "To be or not", true), ("\"le «cloud»\"", "Le «cloud» souverain", true),
        ("e-mail", "E-mail is old", true), ("feed:news", "", true),
        ("feed:new", "", true), ("feed:top", "", false), ("score>1 -feed:news", "", false),
    ])
    func rulesMatchWithoutAWarning(text: String, title: String, matches: Bool) throws {
        let rule = try Rule(text)
        #expect(rule.matches(story(title), in: .news) == matches)
        #expect(rule.warnings == [])
    }

    @Test(arguments: [
        "", "\"open", "score>many", "score=5", "points>5", "site:", "by:", "rust, go", "domain:example.com",
    ])
    func badRulesAreRefused(rule: String) {
        #expect(throws: Rule.SyntaxError.self) { try Rule(rule) }
    }

    /// The first release accepted each of these, so a settings file that holds one must still load.
    @Test(arguments: [
        "rust points < 100", "score <= 5", "a|\"b", "machine learning or llm", "rust ; noisy", "rust // noisy",
        "rust;zig", "-game", "go*", "*script", "ru*st", "rust not game", "rust !game",
        "(rust|zig)", "/rust/", "+rust", "rust|", "|", "rust -", "rust -site:", "rust|by:", "rust -score>=5",
        "by:ada|kai",
        "site:github", "site:github.com/swiftlang", "https://example.com", "label:rust", "karma>5", "rust -rust",
        "by:ada by:kai", "site:a.example site:b.example", "score>100 score<50", "feed:top feed:news", "swift -swi*",
    ])
    func whatCannotWorkAsMeantGetsAWarning(text: String) throws {
        #expect(try Rule(text).warnings != [])
    }

    @Test func aRemarkIsLeftOutOfTheRule() throws {
        #expect(try Rule("rust ; noisy") == Rule("rust"))
    }

    @Test func aKindsNameStandsForAllItsFeeds() throws {
        #expect(try Rule("feed:search").matches(story(""), in: .search("rust")))
        #expect(try Rule("feed:search:rust").matches(story(""), in: .search("Rust")))
        #expect(try !Rule("feed:search:zig").matches(story(""), in: .search("rust")))
    }
}
