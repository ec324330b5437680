import Foundation
import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import Testing

@testable import NewsbellLibrary
@testable import TestSupport

struct StorageTests {
    let folder = Scratch()

    @Test func theRecapIsReadNoLongerThanItsLimit() async {
        let library = folder.reopened
        let numbers = 1...PageLoader.recapLength + 20
        library.mark(numbers.map { .reachedFrontPage(.item($0), rank: 1, at: Double($0)) })
        #expect(await library.pages(of: .recap).flatMap(\.ids) == numbers.dropFirst(20).reversed().map(StoryID.item))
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
        #expect(await folder.reopened.text(of: .item(3))?.html == "The whole question.")
    }

    @Test func aCommentsRowComesBackWithItsTextAndItsPlace() async {
        var comment = Story(id: .item(12), title: "A story")
        comment.discussion = DiscussionLink(id: .item(1), comment: 12, url: "https://example.com/12")
        comment.text = Markup(html: "A reply")
        var list = StoredList()
        list.ids = [comment.id]
        let library = folder.reopened
        library.record([.story(StoredStory(story: comment, validator: nil)), .list(feed: "replies", list)])
        await library.flush()
        #expect(await folder.reopened.cachedList(of: .replies)?.stories == [comment])
    }

    @Test func aNewerFileIsLeftUntouched() async throws {
        try Database(path: folder.libraryFile).execute(script: "CREATE TABLE future (x); PRAGMA user_version = 999")
        let before = FileManager.default.contents(atPath: folder.libraryFile)
        let library = folder.reopened
        library.save(1)
        #expect(await library.flush().warning?.contains("newer newsbell") == true)
        #expect(FileManager.default.contents(atPath: folder.libraryFile) == before)
    }

    @Test func damagedFilesAreMovedAsideAndNeverOverwritten() async throws {
        for number in 1...2 {
            try folder.write("newsbell.db", String(repeating: "junk \(number)", count: 1000))
            let library = folder.reopened
            library.save(number)
            #expect(await library.flush().warning?.contains("damaged-\(number)") == true)
            #expect(await library.savedNumbers == Array(1...number))
        }
        #expect(folder.read("newsbell.db.damaged-1").hasPrefix("junk 1"))
        #expect(folder.read("newsbell.db.damaged-2").hasPrefix("junk 2"))
    }

    @Test func withNowhereToWriteTheReaderRunsAndSaysSo() async throws {
        let pane = await TestPane(storeFolder: try folder.write("file", "")).start()
        await pane.press("s", .down)
        #expect(pane.screen.contains("not saving"))
        #expect(pane.snapshot.marks[.item(3)].isSaved)
        #expect(pane.library.finish()?.report.hasSuffix("not kept:\nsaved: Story 3  https://example.com/3") == true)
    }

    @Test func manyWritersLoseNothing() async {
        let libraries = (0..<4).map { _ in folder.reopened }
        for number in 0..<400 { libraries[number % 4].save(number) }
        for library in libraries { #expect(await library.flush().warning == nil) }
        #expect(await folder.reopened.savedNumbers.count == 400)
    }

    @Test func aTabKeepsItsBaselineHoweverOld() async {
        let clock = ManualClock()
        clock.setWallClock(by: Platform.unixTime + 40 * .day - ManualClock.startTime)
        let library = Library(.folder(folder.path), clock: clock)
        library.record([.list(feed: "jobs", StoredList()), .list(feed: "search:gone", StoredList())])
        library.record([.prune(keptFeeds: ["jobs"], subscriptions: nil)])
        await library.flush()
        #expect(Array(library.open(feeds: ["jobs", "search:gone"], request: ViewRequest()).lists.keys) == ["jobs"])
    }

    @Test func aStartReadsOnlyTheStoriesOfItsTabs() async {
        let library = folder.reopened
        var list = StoredList()
        list.ids = [.item(1), .item(2)]
        library.record(
            (1...1000).map { .story(StoredStory(story: .item($0), validator: nil)) } + [.list(feed: "news", list)])
        await library.flush()
        #expect(folder.reopened.open(feeds: ["news"], request: ViewRequest()).view.stories.count == 2)
    }

    @Test func aMonthOfUseStaysSmallAndKeepsWhatWasSaved() async throws {
        let clock = ManualClock()
        clock.setWallClock(by: Platform.unixTime + .hour - ManualClock.startTime)
        let library = Library(.folder(folder.path), clock: clock)
        var comment = NewsbellModel.Comment(id: 1)
        comment.text = Markup(html: String(repeating: "word ", count: 4000))
        library.save(0)
        for day in 0..<30 {
            clock.jump(by: .day)
            let now = clock.now.wallTime
            let stories = (1...1000).map { Story.item(day * 1000 + $0, String(repeating: "title ", count: 60)) }
            var list = StoredList()
            list.ids = stories.suffix(500).map(\.id)
            for story in stories.prefix(5) {
                let comments = Array(repeating: comment, count: 10)
                library.keep(
                    StoredDiscussion(
                        id: story.id, story: story, comments: comments, visitedAt: now, newestAtFirstVisit: 1))
            }
            await library.keep(
                CachedReply(at: now, body: String(repeating: comment.text.html, count: 20)), for: "day \(day)")
            library.record(stories.map { .story(StoredStory(story: $0, validator: nil)) })
            library.record([.list(feed: "news", list), .prune(keptFeeds: ["news"], subscriptions: nil)])
        }
        await library.flush()
        #expect(try (folder.pageCount(of: "newsbell.db") + folder.pageCount(of: "cache.db")) * 4096 < 18_000_000)
        #expect(try Database(path: folder["cache.db"]).rows("SELECT id FROM stories") { _ in 1 }.count == 500)
        #expect(await library.cachedList(of: .news)?.stories.count == 500)
        #expect(await library.titles(in: .saved) == ["Saved 0"])
    }
}
