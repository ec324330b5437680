import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import Testing

@testable import TestSupport

struct HackerNewsFeedsTests {
    let site = FakeServices(clock: ManualClock())
    var services: ServiceDirectory { TestServices(site, clock: ManualClock()).directory }

    @Test(arguments: [("dead", Removal.dead), ("deleted", .deleted)])
    func aRemovedItemSaysSo(field: String, removal: Removal) async {
        site.state.withLock { $0.items[9] = ["id": 9, "type": "story", field: true] }
        guard case .found(let story, _) = await services.story(.item(9), validator: nil) else {
            Issue.record("The item was not found")
            return
        }
        #expect(story.removal == removal)
        #expect(story.title == "A \(field) story")
    }

    @Test func unknownEventsAreIgnoredAndACancelEndsTheStream() async throws {
        site.state.withLock { $0.allowsStreams = true }
        let signals = try #require(services.source(of: .news)).signals(for: .news)
        try #require(await eventually { site.openStreamCount == 1 })
        for data in [#"{"path":"/","data":[7,7]}"#, #"{"path":"/3","data":[8]}"#, #"{"path":"/","data":null}"#] {
            site.emit("put", data: data)
        }
        for name in ["novelty", "keep-alive", "patch", "cancel", "put"] { site.emit(name) }
        let expected: [StreamSignal<[StoryID]>] = [.replaced(by: [.item(7)]), .changed, .changed, .alive, .changed]
        #expect(await signals.reduce(into: []) { $0.append($1) } == expected)
    }
}
