import Feeds
import Foundation
import Testing
import Text

@testable import Store

struct StoreTests {
    let folder = Scratch()
    var path: String { folder["db"] }

    func save(_ id: Int, in store: SQLiteStore) {
        store.record([
            .story(StoredStory(story: Story(id: .item(id), title: "Saved"), validator: nil)),
            .mark(.saved(.item(id), at: 1)),
        ])
    }

    @Test func aRestartPaintsAtOnceAndShowsWhatWasMissed() async {
        let before = await Bench(storePath: path, tabs: [.news, .recap]).start()
        await before.press(.enter)
        await before.stop()
        before.site.post("Overnight")
        before.site.put(3, ["descendants": 5])
        before.site["top"] = [2]
        before.clock.jump(to: before.clock.now + .hour)

        let after = Bench(before.site, clock: before.clock, storePath: path, tabs: [.news, .recap])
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

    @Test(arguments: 1...Schema.migrations.count) func aFileOfEachVersionOpensWhole(version: Int) async throws {
        try Database(path: path).execute(script: Project.read("Tests/NewsbellTests/Fixtures/store-v\(version).sql"))
        let store = SQLiteStore(path: path)
        let memory = store.recall(.all)
        #expect(memory.lists[.news]?.ids == [.item(2), .item(1)])
        #expect(memory.stories.map(\.story.title) == ["One", "Two"])
        #expect(memory.stories[0].story.replies == [3, 4])
        #expect(memory.marks.unseen == [.news: [.item(2)]])
        #expect(memory.marks.savedIDs == [.item(1)])
        #expect(memory.marks.read == [.item(1): 2])
        #expect(memory.marks.follows.count == 1)
        #expect(memory.marks.waitingAlerts.map(\.story) == [.item(2)])
        #expect(memory.marks.recap[.item(1)]?.bestRank == 7)
        let visit = await store.visit(to: 1)
        #expect(visit?.comments.map(\.text.plainText) == ["Hello"])
        #expect(visit?.place?.folded == [3])
        #expect(visit?.newestSeen == 4)
        #expect(await store.requests(now: 1000).count == 1)
        #expect(await store.reply(to: "publishers")?.body == "{}")
    }

    @Test func aNewerFileIsLeftUntouched() async throws {
        try Database(path: path).execute(script: "CREATE TABLE future (x); PRAGMA user_version = 999")
        let before = FileManager.default.contents(atPath: path)
        let store = SQLiteStore(path: path)
        save(1, in: store)
        #expect(await store.catchUp().warning?.contains("newer newsbell") == true)
        #expect(FileManager.default.contents(atPath: path) == before)
    }

    @Test func damagedFilesAreMovedAsideAndNeverOverwritten() async throws {
        for number in 1...2 {
            try folder.write("db", String(repeating: "junk \(number)", count: 1000))
            let store = SQLiteStore(path: path)
            save(number, in: store)
            #expect(await store.catchUp().warning?.contains("damaged-\(number)") == true)
            #expect(store.recall(.all).marks.savedIDs == [.item(number)])
        }
        #expect(folder.read("db.damaged-1").hasPrefix("junk 1"))
        #expect(folder.read("db.damaged-2").hasPrefix("junk 2"))
    }

    @Test func withNowhereToWriteTheReaderRunsAndSaysSo() async throws {
        let pane = await Bench(storePath: try folder.write("file", "") + "/db").start()
        await pane.press("s", .down)
        #expect(pane.screen.contains("not saving"))
        #expect(pane.snapshot.marks.saved.count == 1)
    }

    @Test func marksMadeWhileTheDiskIsFullAreWrittenLater() async {
        let store = SQLiteStore(path: path)
        await store.perform { _ = try? $0.file.use { try $0.execute(script: "PRAGMA max_page_count = 1") } }
        for id in 1...500 { save(id, in: store) }
        #expect(await store.catchUp().warning == "not saving: database or disk is full")
        await store.perform { _ = try? $0.file.use { try $0.execute(script: "PRAGMA max_page_count = 100000") } }
        #expect(await store.catchUp().warning == nil)
        #expect(SQLiteStore(path: path).recall(.marked).stories.count == 500)
    }

    @Test func manyWritersLoseNothing() async {
        let stores = (0..<4).map { _ in SQLiteStore(path: path) }
        for id in 0..<400 { save(id, in: stores[id % 4]) }
        for store in stores { #expect(await store.catchUp().warning == nil) }
        #expect(SQLiteStore(path: path).recall(.all).marks.saved.count == 400)
    }

    @Test func aMonthOfUseStaysSmallAndKeepsWhatWasSaved() async throws {
        let store = SQLiteStore(path: path)
        let text = Markup(html: String(repeating: "word ", count: 4000))
        save(0, in: store)
        for day in 0..<30 {
            let now = SystemClock().now + Timestamp(day) * .day + .hour
            let stories = (1...1000).map {
                Story(id: .item(day * 1000 + $0), title: String(repeating: "title ", count: 60))
            }
            var list = StoredList()
            list.ids = stories.suffix(500).map(\.id)
            var comment = Feeds.Comment(id: 1)
            comment.text = text
            let threads = stories.prefix(5).map {
                StoredDiscussion(
                    story: $0, comments: Array(repeating: comment, count: 10), visitedAt: now, newestSeen: 1)
            }
            await store.keep(KeptReply(at: now, body: String(repeating: text.html, count: 20)), for: "day \(day)")
            store.record(
                stories.map { .story(StoredStory(story: $0, validator: nil)) } + threads.map(StoreChange.discussion))
            store.record([.list(.news, list), .prune(now: now)])
        }
        _ = await store.catchUp()
        let pages = await store.perform { try? $0.file.use { try $0.pragma("page_count") * $0.pragma("page_size") } }
        #expect(try #require(pages) < 18_000_000)
        #expect(store.recall(.all).stories.count == 501)
        #expect(store.recall(.marked).stories.map(\.story.title) == ["Saved"])
    }
}
