import Foundation
import NewsbellApp
import NewsbellEngine
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import Testing

@testable import TestSupport

struct OfflineCopierTests {
    let folder = Scratch()
    let clock = ManualClock()
    let site: FakeServices
    let store: SQLiteStore
    let copier: OfflineCopier
    let url = "https://example.com/1"

    init() {
        site = FakeServices(clock: clock)
        site.reply(to: 1, "A comment")
        site.publish(url, Data(Sample.page.utf8))
        store = SQLiteStore(.folder(folder.path), clock: clock)
        let services = TestServices(site, clock: clock)
        copier = OfflineCopier(
            StoryCopier(
                store: store, fetcher: services.articles, discussions: services.directory.discussions, clock: clock))

        var story = Story.item(1, "Story 1")
        story.url = url
        store.record([.keptStory(story), .mark(.saved(story.id, at: clock.now.wallTime))])
    }

    @Test func aSavedStoryOutlivesItsSiteAndTheCache() async throws {
        #expect(await copier.copyAllWanted())
        try FileManager.default.removeItem(atPath: folder["cache.db"])

        let later = SQLiteStore(.folder(folder.path), clock: clock)
        #expect(await later.visit(toArticle: url).article?.title == "The clock")
        #expect(await later.visit(to: 1)?.comments.map(\.text.plainText) == ["A comment"])
        #expect(await later.visit(to: 1)?.newestAtFirstVisit == nil, "Copying is no visit")
    }

    @Test func aVisitThatWasCutShortDoesNotSpoilTheCopies() async throws {
        #expect(await copier.copyAllWanted())
        store.keep(
            StoredDiscussion(
                id: 1, story: .item(1), comments: [Comment(id: 77)], visitedAt: clock.now.wallTime + 1,
                newestAtFirstVisit: nil))
        #expect(try await store.search("comment", lastWordIsUnfinished: false, limit: 1).get().count == 1)
        #expect(await store.visit(to: 1)?.comments.map(\.id).sorted() == [4, 77])
    }

    @Test func whatFailsIsTriedAgainAndWhatIsDoneIsNot() async {
        site.fail()
        #expect(await !copier.copyAllWanted())
        site.fault = nil
        #expect(await copier.copyAllWanted())
        #expect(await store.visit(toArticle: url).isSavedCopy)

        site.forgetRequests()
        #expect(await copier.copyAllWanted())
        #expect(site.requests().isEmpty)
    }

    @Test func unsavingLetsTheCopiesGo() async {
        #expect(await copier.copyAllWanted())
        store.record([.mark(.unsaved(.item(1))), .prune(now: clock.now.wallTime, keptFeeds: [])])
        #expect(await store.visit(toArticle: url).article == nil)
        #expect(await store.visit(to: 1)?.comments == [])
    }

    @Test func aStoryThatIsSavedOfflineKeepsTheDiscussionThatWasStored() async throws {
        let story = Story.item(2)
        let now = clock.now.wallTime
        store.keep(
            StoredDiscussion(id: 2, story: story, comments: [Comment(id: 77)], visitedAt: now, newestAtFirstVisit: nil))
        store.record([.keptStory(story), .mark(.saved(story.id, at: now))])
        _ = await store.catchUp()
        try FileManager.default.removeItem(atPath: folder["cache.db"])
        #expect(await SQLiteStore(.folder(folder.path), clock: clock).visit(to: 2)?.comments.map(\.id) == [77])
    }
}
