import InstalledServices
import NewsModel
import ServiceKit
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
}
