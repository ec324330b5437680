import NewsbellModel
import Testing

@testable import NewsbellLibrary
@testable import TestSupport

struct SearchTests {
    let library = Library()

    func excerpt(_ words: String) async -> Excerpt? {
        await library.pages(of: Feed(.librarySearch, argument: words)).first?.excerpts.values.first
    }

    @Test func titlesArticlesAndCommentsAreSearchedBestFirst() async throws {
        var comment = Comment(id: 10)
        comment.text = Markup(
            html: "My own <i>clock</i> is worse, and there is much more to say of it than I can here.")
        library.keep(
            StoredDiscussion(id: .item(1), story: .item(1), comments: [comment], visitedAt: 0, newestAtFirstVisit: 10))
        library.read(1, "In a comment")
        library.read(2, "In the article")
        library.read(3, "The pendulum and the clock")
        library.read(4, "Nothing of the kind")
        await library.keep(try #require(Sample.pageState?.article), for: "https://tides.example/2")

        #expect(await library.search("clocks") == ["3", "2", "1"])
        #expect(await excerpt("ferry early")?.words == ["ferry", "early"])
        #expect(await excerpt("ferry early")?.text.contains("the ferry left early") == true)
    }

    @Test(arguments: [
        ("CAFE", true), ("crème", true), ("ПРИЛИВ", true), ("潮汐", true), ("汐表", true), ("とうきょう", true),
        ("swift言語", true), ("表潮", false), ("cafe OR zebra", false), ("cafe NOT", true), ("title:cafe", false),
        ("\"cafe", true), ("caf*", false), ("(cafe) ^creme", true), ("NEAR(cafe", false), ("* - \" '", false),
        ("cafe'; DROP TABLE texts", false),
    ])
    func wordsAreWordsInAnyScript(words: String, isFound: Bool) async {
        library.read(1, "Café creme", text: "Not прилив. 今天的潮汐表很准。ここはとうきょうです。Swift言語")
        #expect(await library.search(words) == (isFound ? ["1"] : []))
    }

    @Test(arguments: [
        ("lodz", "Łódź"), ("STRASSE", "Straße"), ("straße", "Straße"), ("ελληνικα", "Ελληνικά"), ("abc", "ＡＢＣ"),
        ("潮汐", "潮汐"),
    ])
    func aMatchIsShownAsItIsSpelled(words: String, match: String) async {
        let text = "From Łódź by the Straße, in Ελληνικά and ＡＢＣ: 今天的潮汐表."
        library.read(1, "A journey", text: text)
        #expect(await excerpt(words) == Excerpt(text: text, words: [match]))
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
        library.read(1, "A journey", text: text)
        let excerpt = try #require(await excerpt(query))
        #expect(excerpt.text.hasPrefix(start))
        #expect(excerpt.text.hasSuffix(end))
        #expect(excerpt.words == words)
    }

    @Test func amongThousandsOfMatchesAnOldTitleIsStillFound() async {
        for number in 1...2500 {
            let title = number == 1 ? "Tide tables" : "Story"
            let text = number == 2400 ? "tide, tide" : "a tide"
            library.read(number, title, text: text)
        }
        #expect(await library.search("tide").prefix(2) == ["1", "2400"])
        library.read(1, "Another title")
        library.read(2, "Tides again")
        #expect(await library.search("tide").prefix(2) == ["2", "2400"])
    }
}
