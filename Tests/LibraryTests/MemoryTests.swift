import Foundation
import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import Testing

@testable import NewsbellLibrary
@testable import TestSupport

struct MemoryTests {
    let folder = Scratch()
    let store: SQLiteStore
    let now = ManualClock.startTime

    init() {
        store = SQLiteStore(.folder(folder.path))
    }

    func read(_ number: Int, _ title: String, text: String? = nil, at time: Timestamp? = nil) {
        var story = Story.item(number, title)
        story.url = "https://tides.example/\(number)"
        story.text = text.map(Markup.init(html:))
        store.record([.mark(.read(story.id, comments: 0, at: time ?? now)), .visited(story, at: time ?? now)])
    }

    func found(_ words: String) async throws -> [String] {
        try await store.search(words, lastWordIsUnfinished: false, limit: 30).get().map(\.story.id.key)
    }

    @Test func titlesArticlesAndCommentsAreSearchedBestFirst() async throws {
        read(1, "In a comment")
        read(2, "In the article")
        read(3, "The pendulum and the clock")
        read(4, "Nothing of the kind")
        var comment = Comment(id: 10)
        comment.text = Markup(
            html: "My own <i>clock</i> is worse, and there is much more to say of it than I can here.")
        store.keep(
            StoredDiscussion(id: 1, story: .item(1), comments: [comment], visitedAt: now, newestAtFirstVisit: 10))
        await store.keep(try #require(Sample.pageState?.article), for: "https://tides.example/2")
        #expect(try await found("clocks") == ["3", "2", "1"])

        let excerpt = try await store.search("ferry early", lastWordIsUnfinished: false, limit: 1).get().first?.excerpt
        #expect(excerpt?.words == ["ferry", "early"])
        #expect(excerpt?.text.contains("the ferry left early") == true)
    }

    @Test(arguments: [
        ("CAFE", true), ("crème", true), ("ПРИЛИВ", true), ("潮汐", true), ("汐表", true), ("とうきょう", true),
        ("swift言語", true),
        ("表潮", false), ("cafe OR zebra", false), ("cafe NOT", true), ("title:cafe", false), ("\"cafe", true),
        ("caf*", false),
        ("(cafe) ^creme", true), ("NEAR(cafe", false), ("* - \" '", false), ("cafe'; DROP TABLE texts", false),
    ])
    func wordsAreWordsInAnyScript(words: String, isFound: Bool) async throws {
        read(1, "Café creme", text: "Not прилив. 今天的潮汐表很准。ここはとうきょうです。Swift言語")
        #expect(try await found(words) == (isFound ? ["1"] : []))
    }

    @Test(arguments: [
        ("lodz", "Łódź"), ("STRASSE", "Straße"), ("straße", "Straße"), ("ελληνικα", "Ελληνικά"), ("abc", "ＡＢＣ"),
        ("潮汐", "潮汐"),
    ])
    func aMatchIsShownAsItIsSpelled(words: String, match: String) async throws {
        let text = "From Łódź by the Straße, in Ελληνικά and ＡＢＣ: 今天的潮汐表."
        read(1, "A journey", text: text)
        let findings = try await store.search(words, lastWordIsUnfinished: false, limit: 1).get()
        #expect(findings.map(\.excerpt) == [Excerpt(text: text, words: [match])])
    }

    @Test(arguments: [
        ("w1", "w1 w2", "w23 w24…", ["w1"]),
        ("w50", "…w46 w47", "w68 w69…", ["w50"]),
        ("w99", "…w77 w78", "w99 w100.", ["w99"]),
        ("w10 w90", "…w6 w7", "w28 w29…", ["w10"]),
        ("wave w62", "…w57 w58", "w79 w80…", ["waves", "w62"]),
        ("wave waves", "w1 w2", "w23 w24…", ["Wave"]),
    ])
    func thePassageIsTheFirstWithMostOfTheWords(query: String, start: String, end: String, words: [String]) async throws
    {
        let text = (1...100).map { [3: "Wave", 61: "waves"][$0] ?? "w\($0)" }.joined(separator: " ") + "."
        read(1, "A journey", text: text)
        let excerpt = try #require(
            await store.search(query, lastWordIsUnfinished: false, limit: 1).get().first?.excerpt)
        #expect(excerpt.text.hasPrefix(start) && excerpt.text.hasSuffix(end), "\(excerpt.text)")
        #expect(excerpt.words == words)
    }

    @Test func amongThousandsOfMatchesAnOldTitleIsStillFound() async throws {
        try fill(version: Schema.memory.currentVersion)
        #expect(try await found("tide").prefix(2) == ["1", "2400"])

        read(1, "Another title")
        read(2, "Tides again")
        #expect(try await found("tide").prefix(2) == ["2", "2400"])
    }

    @Test func theTitlesOfVersionOneAreIndexedByTheUpgrade() async throws {
        try fill(version: 1)
        read(3, "Story")
        #expect(try await found("tide").prefix(2) == ["1", "2400"])
    }

    /// 2,500 stories that mention tides. The first has the word in its title, and the 2,400th has it most often.
    func fill(version: Int) throws {
        let tables = MemoryTables(database: try Database(path: folder["memory.db"]))
        try tables.database.write {
            try Schema.memory.create(version: version, in: tables.database)
            for number in 1...2500 {
                let story = Story.item(number, number == 1 ? "Tide tables" : "Story")
                try tables.add(story, ownText: number == 2400 ? "tide, tide" : "a tide", at: now, isRead: true)
            }
        }
    }

    @Test func theHistoryIsLatestFirstAndOutlastsTheCache() async throws {
        for (number, time) in [(1, now - 400 * .day), (2, now), (3, now - 10), (4, now - 800 * .day)] {
            read(number, "Story", at: time)
        }
        store.record([.mark(.unread(.item(3))), .prune(now: now, keptFeeds: [])])
        #expect(try await store.history(limit: 10).get().map(\.id.key) == ["2", "1"])
    }

    @Test func forgettingLeavesNoTraceButTheSavesAndWhatIsLater() async throws {
        read(1, "Zanzibar", text: "Quokka", at: now - 10 * .day)
        read(2, "Saved", at: now - 10 * .day)
        read(3, "Later")
        store.record([.keptStory(.item(2, "Saved")), .mark(.saved(.item(2), at: now - 9 * .day))])
        #expect(try await store.forget(before: now - .day, now: now).get() == 1)
        #expect(try await store.history(limit: 10).get().map(\.title) == ["Later"])
        #expect(try await found("saved") == ["2"])
        for file in try FileManager.default.contentsOfDirectory(atPath: folder.path) {
            #expect(!folder.read(file).lowercased().contains(/zanzibar|quokka/), "\(file)")
        }
    }

    @Test func aDamagedFileIsMadeAnewFromWhatTheOthersHold() async throws {
        store.record([.keptStory(.item(2, "Saved")), .mark(.saved(.item(2), at: now))])
        #expect(try await found("saved") == ["2"])
        try folder.write("memory.db", String(repeating: "damage", count: 2000))
        #expect(try await found("saved") == ["2"])
    }
}
