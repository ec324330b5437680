import Foundation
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
    let library: Library
    let copier: OfflineCopier
    let url = "https://example.com/1"
    var link: PageLink { PageLink(url, from: .story(.item(1))) }

    init() {
        site = FakeServices(clock: clock)
        site.reply(to: 1, "A comment")
        site.publish(url, Data(Sample.page.utf8))
        library = Library(.folder(folder.path), clock: clock)
        let services = TestServices(site, clock: clock, library: library)
        copier = OfflineCopier(StoryCopier(services: services.directory, fetcher: services.articles))

        var story = Story.item(1, "Story 1")
        story.url = url
        library.mark(.saved(story, at: clock.now.wallTime))
    }

    @Test func aSavedStoryOutlivesItsSiteAndTheCache() async throws {
        #expect(await copier.copyAllWanted())
        try FileManager.default.removeItem(atPath: folder["cache.db"])

        let later = Library(.folder(folder.path), clock: clock)
        #expect(await later.article(at: link)?.article.title == "The clock")
        #expect(await later.visit(to: .item(1))?.comments.map(\.text.plainText) == ["A comment"])
        #expect(await later.visit(to: .item(1))?.newestAtFirstVisit == nil, "Copying is no visit")
    }

    @Test func aVisitThatWasCutShortDoesNotSpoilTheCopies() async throws {
        #expect(await copier.copyAllWanted())
        library.keep(
            StoredDiscussion(
                id: .item(1), story: .item(1), comments: [Comment(id: 77)], visitedAt: clock.now.wallTime + 1,
                newestAtFirstVisit: nil))
        #expect(await library.search("comment") == ["1"])
        #expect(await library.visit(to: .item(1))?.comments.map(\.id).sorted() == [4, 77])
    }

    @Test func whatFailsIsTriedAgainAndWhatIsDoneIsNot() async {
        site.fail()
        #expect(await !copier.copyAllWanted())
        site.fault = nil
        #expect(await copier.copyAllWanted())
        #expect(await library.article(at: link)?.isSavedCopy == true)

        site.forgetRequests()
        #expect(await copier.copyAllWanted())
        #expect(site.requests().isEmpty)
    }

    @Test func aStoryThatIsSavedOfflineKeepsTheDiscussionThatWasStored() async throws {
        let story = Story.item(2)
        let now = clock.now.wallTime
        library.keep(
            StoredDiscussion(
                id: .item(2), story: story, comments: [Comment(id: 77)], visitedAt: now, newestAtFirstVisit: nil))
        library.mark(.saved(story, at: now))
        await library.flush()
        try FileManager.default.removeItem(atPath: folder["cache.db"])
        #expect(await Library(.folder(folder.path), clock: clock).visit(to: .item(2))?.comments.map(\.id) == [77])
    }
}
