import Foundation
import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import Testing

@testable import NewsbellLibrary
@testable import TestSupport

struct StoreTests {
    let folder = Scratch()

    @Test func theRecapIsReadNoLongerThanItsLimit() async {
        let store = folder.reopened
        let numbers = 1...Marks.recapLength + 20
        store.record(
            numbers.map { .mark(.reachedFrontPage(.item($0), RecapEntry(reachedAt: Double($0), bestRank: 1))) })
        _ = await store.catchUp()
        #expect(folder.reopened.recall(.marked).marks.recapIDs == numbers.dropFirst(20).reversed().map(StoryID.item))
    }

    @Test func aRestartPaintsAtOnceAndShowsWhatWasMissed() async {
        let before = await TestPane(storeFolder: folder.path, tabs: [.news, .recap]).start()
        await before.press(.enter)
        await before.stop()
        before.site.post("Overnight")
        before.site.put(3, ["descendants": 5])
        before.site["top"] = [2]
        before.clock.jump(by: .hour)

        let after = TestPane(before.site, clock: before.clock, storeFolder: folder.path, tabs: [.news, .recap])
        before.site.state.withLock { $0.delay = { _ in 1 } }
        await after.start()
        #expect(after.ids() == [3, 2, 1])
        #expect(after.screen.contains("loading"))
        #expect(!after.screen.contains("live"))
        await after.wait(3)
        #expect(after.bells == 0)
        #expect(after.screen.contains("news 1"))
        #expect(after.screen.contains("5 comments (+5)"))
        #expect(after.ids(.recap).sorted() == [1, 2, 3])
        await after.press(.down)
        #expect(after.screen.contains(/Overnight.*\n.*\n.*── earlier/))
        #expect(!after.screen.contains("news 1"))
    }

    @Test func aTextIsLoadedWhenItIsWantedAndASaveOutlastsTheCache() async throws {
        let before = TestPane(storeFolder: folder.path)
        before.site.put(3, ["text": "The whole question."])
        await before.start().stop()

        before.site.fail()
        let after = await TestPane(before.site, clock: before.clock, storeFolder: folder.path).start()
        #expect(after.snapshot.stories[.item(3)]?.body == .inStore)
        await after.press("s", " ")
        await after.runLoads()
        #expect(after.screen.contains("The whole question."))
        await after.stop()

        try FileManager.default.removeItem(atPath: folder["cache.db"])
        #expect(folder.reopened.recall(.marked).stories.map(\.story.text?.html) == ["The whole question."])
    }

    @Test func aCommentsRowComesBackWithItsTextAndItsPlace() async {
        var comment = Story(id: .item(12), title: "A story")
        comment.discussion = DiscussionLink(id: 1, comment: 12, url: "https://example.com/12")
        comment.text = Markup(html: "A reply")
        var list = StoredList()
        list.ids = [comment.id]
        let store = folder.reopened
        store.record([.story(StoredStory(story: comment, validator: nil)), .list(feed: "replies", list)])
        _ = await store.catchUp()
        #expect(folder.reopened.recall(.feeds(["replies"])).stories.map(\.story) == [comment])
    }

    @Test func aNewerFileIsLeftUntouched() async throws {
        try Database(path: folder.userFile).execute(script: "CREATE TABLE future (x); PRAGMA user_version = 999")
        let before = FileManager.default.contents(atPath: folder.userFile)
        let store = folder.reopened
        store.save(1)
        #expect(await store.catchUp().warning?.contains("newer newsbell") == true)
        #expect(FileManager.default.contents(atPath: folder.userFile) == before)
    }

    @Test func damagedFilesAreMovedAsideAndNeverOverwritten() async throws {
        for number in 1...2 {
            try folder.write("newsbell.db", String(repeating: "junk \(number)", count: 1000))
            let store = folder.reopened
            store.save(number)
            #expect(await store.catchUp().warning?.contains("damaged-\(number)") == true)
            #expect(store.savedNumbers == Array(1...number))
        }
        #expect(folder.read("newsbell.db.damaged-1").hasPrefix("junk 1"))
        #expect(folder.read("newsbell.db.damaged-2").hasPrefix("junk 2"))
    }

    @Test func withNowhereToWriteTheReaderRunsAndSaysSo() async throws {
        let pane = await TestPane(storeFolder: try folder.write("file", "")).start()
        await pane.press("s", .down)
        #expect(pane.screen.contains("not saving"))
        #expect(pane.snapshot.marks.saved.count == 1)
        #expect(pane.store.finish()?.report.hasSuffix("not kept:\nsaved: Story 3  https://example.com/3") == true)
    }

    @Test func manyWritersLoseNothing() async {
        let stores = (0..<4).map { _ in folder.reopened }
        for number in 0..<400 { stores[number % 4].save(number) }
        for store in stores { #expect(await store.catchUp().warning == nil) }
        #expect(folder.reopened.savedNumbers.count == 400)
    }

    @Test func aTabKeepsItsBaselineHoweverOld() async {
        let store = folder.reopened
        store.record([.list(feed: "jobs", StoredList()), .list(feed: "search:gone", StoredList())])
        store.record([.prune(now: SystemClock().now.wallTime + 40 * .day, keptFeeds: ["jobs"])])
        _ = await store.catchUp()
        #expect(Array(store.recall(.feeds(["jobs", "search:gone"])).lists.keys) == ["jobs"])
    }

    @Test func aStartReadsOnlyTheStoriesOfItsTabs() async {
        let store = folder.reopened
        var list = StoredList()
        list.ids = [.item(1), .item(2)]
        store.record(
            (1...1000).map { .story(StoredStory(story: .item($0), validator: nil)) } + [.list(feed: "news", list)])
        _ = await store.catchUp()
        #expect(folder.reopened.recall(.feeds(["news"])).stories.count == 2)
    }

    @Test func aMonthOfUseStaysSmallAndKeepsWhatWasSaved() async throws {
        let store = folder.reopened
        var comment = NewsbellModel.Comment(id: 1)
        comment.text = Markup(html: String(repeating: "word ", count: 4000))
        store.save(0)
        for day in 0..<30 {
            let now = SystemClock().now.wallTime + Seconds(day) * .day + .hour
            let stories = (1...1000).map { Story.item(day * 1000 + $0, String(repeating: "title ", count: 60)) }
            var list = StoredList()
            list.ids = stories.suffix(500).map(\.id)
            for (index, story) in stories.prefix(5).enumerated() {
                let comments = Array(repeating: comment, count: 10)
                store.keep(
                    StoredDiscussion(
                        id: day * 5 + index, story: story, comments: comments, visitedAt: now, newestAtFirstVisit: 1))
            }
            await store.keep(
                KeptReply(at: now, body: String(repeating: comment.text.html, count: 20)), for: "day \(day)")
            store.record(stories.map { .story(StoredStory(story: $0, validator: nil)) })
            store.record([.list(feed: "news", list), .prune(now: now, keptFeeds: [])])
        }
        _ = await store.catchUp()
        #expect(try (folder.pageCount(of: "newsbell.db") + folder.pageCount(of: "cache.db")) * 4096 < 18_000_000)
        #expect(try Database(path: folder["cache.db"]).rows("SELECT id FROM stories") { _ in 1 }.count == 500)
        #expect(store.recall(.feeds(["news"])).stories.count == 501)
        #expect(store.recall(.marked).stories.map(\.story.title) == ["Saved 0"])
    }
}
