import Foundation
import NewsbellModel
import NewsbellPlatform
import NewsbellWebFeeds
import Testing

@testable import NewsbellLibrary
@testable import TestSupport

struct HistoryTests {
    let blogs = Blogs(Blogs.tides)
    let now = ManualClock.startTime
    var library: Library { blogs.library }

    @Test func theHistoryIsLatestFirstAndKeptForTwoYears() async {
        for (number, time) in [(1, now - 400 * .day), (2, now), (3, now - 10), (4, now - 800 * .day)] {
            library.read(number, "Story", at: time)
        }
        library.mark(.unread(Story.item(3).identity))
        await library.prune()
        #expect(await library.stories(in: .history).map(\.id.key) == ["2", "1"])
        #expect(await library.state(of: .item(4)).isRead)
    }

    @Test(arguments: [true, false]) func aStoryAndItsPageAreOneRow(isPageFirst: Bool) async {
        let page = Story(page: "http://www.tides.example/1#top")
        if isPageFirst { library.mark(.visited(page, at: now - 30)) }
        library.read(1, "The story", at: now - 20)
        library.read(2, "Another", at: now - 10)
        library.mark(.visited(page, at: now))
        #expect(await library.titles(in: .history) == ["The story", "Another"])
    }

    @Test func twoDiscussionsOfALinkKeepTheirRows() async {
        for number in 1...2 {
            var story = Story.item(number)
            story.url = "https://tides.example/"
            library.mark(story.reading(at: now + Double(number)))
        }
        #expect(await library.stories(in: .history).map(\.id.key) == ["2", "1"])
    }

    @Test func whatIsReadableOfADamagedHistoryIsCarriedOver() async throws {
        for number in 1...300 { library.read(number, "Story \(number)", text: "word\(number)") }
        #expect(await library.search("word300") == ["300"])
        try blogs.folder.overwriteLeaf(of: "items")
        let repaired = blogs.folder.reopened

        #expect((200..<300).contains(await repaired.titles(in: .history).count))
        #expect(await repaired.search("word300") == ["300"])
        #expect(repaired.warning?.hasSuffix("all was carried over but part of: entries and the history") == true)
    }

    @Test func forgettingLeavesNoTraceButTheSavesAndWhatIsLater() async throws {
        let old = now - 10 * .day
        let story = library.read(1, "Zanzibar", text: "Quokka", at: old)
        library.record([.story(StoredStory(story: story, validator: nil))])
        _ = await library.claim(Alert(story: story.id, reason: .rule, at: old), about: story, quietSince: 0)
        library.mark(Story(page: "https://secret.example/narwhal").reading(at: old))
        library.mark(.saved(.item(5, "Wombat"), at: old), .unsaved(.item(5)))
        library.mark(.saved(library.read(2, "Saved", at: old), at: old))
        library.read(3, "Later")
        try blogs.folder.write("newsbell.db.damaged-1", "Zanzibar")

        let forgotten = try await library.forget(before: now - .day, subscriptions: []).get()
        #expect(forgotten.storyCount == 3)
        #expect(forgotten.deletedFiles == ["newsbell.db.damaged-1"])
        #expect(await library.titles(in: .history) == ["Later"])
        #expect(await library.search("saved") == ["2"])
        #expect(await !library.state(of: story).isRead)
        #expect(try blogs.folder.filesHolding(/zanzibar|quokka|narwhal|wombat/) == [])
    }

    @Test func entriesStayReadAfterForgetting() async throws {
        let posts = [Blogs.Post(title: "Current", guid: "a"), Blogs.Post(title: "Zanzibar", guid: "b", text: "Quokka")]
        await blogs.load(posts + [Blogs.Post(title: "Unread", guid: "c")])
        for entry in await blogs.stories().prefix(2) { library.mark(entry.reading(at: now - 1)) }
        await blogs.load([posts[0]])

        _ = try await library.forget(before: .greatestFiniteMagnitude, subscriptions: [SourceID(address: Blogs.tides)])
            .get()
        #expect(await blogs.titles() == ["Current", "Unread"])
        #expect(await blogs.readTitles() == ["Current"])
        #expect(await library.titles(in: .history) == [])
        #expect(try blogs.folder.filesHolding(/zanzibar|quokka/) == [])
        #expect(try Database(path: blogs.folder.libraryFile).integer("SELECT count(read_at) FROM states") == 0)
        await blogs.load(posts)
        #expect(await blogs.readTitles().sorted() == ["Current", "Zanzibar"])
    }

    @Test func whatWasReadOfAFeedThatIsNotSubscribedIsForgottenToo() async throws {
        await blogs.load([Blogs.Post(title: "Zanzibar")])
        library.mark(try #require(await blogs.stories().first).reading(at: now))
        _ = try await library.forget(before: .greatestFiniteMagnitude, subscriptions: []).get()
        #expect(try blogs.folder.filesHolding(/zanzibar|tides.example/) == [])
    }

    @Test func aRunningReaderDropsWhatWasForgotten() async throws {
        library.read(11, "Zanzibar")
        library.read(12, "Quokka")
        await library.flush()
        let reader = await blogs.reader(tabs: [.history])
        await reader.press(.down)
        #expect(reader.screen.contains("Zanzibar"))
        _ = try await library.forget(before: .greatestFiniteMagnitude, subscriptions: [SourceID(address: Blogs.tides)])
            .get()
        await reader.catchUp()
        #expect(reader.screen.contains("Nothing has been read yet"))
    }
}
