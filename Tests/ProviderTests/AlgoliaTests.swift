import NewsbellApp
import NewsbellModel
import NewsbellProviderKit
import Testing

@testable import TestSupport

struct AlgoliaTests {
    func address(of feed: Feed) async throws -> String {
        let site = FakeServices(clock: ManualClock())
        let request = PollRequest(feed: feed, urgency: .oneOff, configuration: FeedConfiguration(tabs: []))
        _ = await TestServices(site, clock: ManualClock()).directory.poll(request)
        return try #require(site.requests().first).url
    }

    @Test func aSearchThatCanRingAsksForWholeWords() async throws {
        #expect(try await address(of: .search("rust")).hasSuffix("&typoTolerance=false&queryType=prefixNone"))
    }

    @Test func aSearchThatIsBeingTypedTakesPrefixes() async throws {
        let search = try #require(FeedCatalog.installed.searches(from: .news).first)
        let url = try await address(of: Feed(search.kind, argument: "rus", refinement: SearchRefinement()))
        #expect(url.contains("/search?query=rus&"))
        #expect(!url.contains("prefixNone"))
    }

    @Test(arguments: ["G%C3%B6del_(film)", "G%C3%B6del_%28film%29", "Gödel_(film)"])
    func aLinkIsFoundHoweverItWasEscaped(submitted: String) async throws {
        let site = FakeServices(clock: ManualClock())
        for number in 1...250 { site.post("Other", ["url": "https://wiki.example/wiki/\(number)", "score": 9]) }
        let id = site.post("Wanted", ["url": "https://wiki.example/wiki/" + submitted, "score": 1])
        let directory = TestServices(site, clock: ManualClock()).directory
        #expect(
            try await directory.discussion(ofLink: "https://wiki.example/wiki/G%C3%B6del_(film)").get().id == .item(id))
    }
}
