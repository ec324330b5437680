import Foundation
import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import Testing

@testable import NewsbellLibrary
@testable import TestSupport

struct MigrationTests {
    static let ferry = StoryID.article("https://gazette.example/ferry")

    func expectWhole(_ store: SQLiteStore) async {
        let stored = store.recall(.feeds(["news", "top", "headlines"]))
        let stories = StoryTable(stored.stories.map(\.story))
        #expect(stored.warning == nil)
        #expect(stored.lists["news"]?.ids == [6, 3, 2, 1].map(StoryID.item))
        #expect(stored.lists["news"]?.validator == "tag-12")
        #expect(stored.lists["headlines"]?.ids == [Self.ferry])
        #expect(stored.marks.savedIDs == [Self.ferry, .item(1), .item(2)])
        #expect(stored.marks.read.count == 2)
        #expect(stored.marks.read[.item(1)] == 2)
        #expect(stored.marks.read[Self.ferry] == 0)
        #expect(stored.marks.follows[.item(1)]?.comments == 2)
        #expect(stored.marks.unseen == ["news": [.item(6)]])
        #expect(stored.marks.waitingAlerts.map(\.story) == [.item(6)])
        #expect(stored.marks.recapIDs == [1, 2, 3].map(StoryID.item))
        #expect(stories.count == 5)
        #expect(stories[.item(1)]?.discussion == Story.item(1).discussion)
        #expect(stories[.item(1)]?.replies == [4])
        #expect(stories[Self.ferry]?.pictureURL == "https://gazette.example/ferry.png")
        #expect(stories[Self.ferry]?.discussion == nil)
        #expect(await store.text(of: .item(3))?.html == "A listed text.")
        #expect(await store.text(of: Self.ferry)?.html == "After forty years.")

        let visit = await store.visit(to: 1)
        #expect(visit?.story?.id == .item(1))
        #expect(visit?.comments.map(\.text.plainText).sorted() == ["Hello", "Hello again"])
        #expect(visit?.place?.folded == [4])
        #expect(visit?.newestAtFirstVisit == 5)
        #expect(await store.requests(now: 1_798_207_300).map(\.query) == ["headlines us general"])
        #expect(await store.reply(to: "headlines us general")?.body.contains("River ferry") == true)
    }

    @Test func aFolderThatTheFirstReleaseWroteOpensWhole() async throws {
        let folder = try Scratch.versionOne()
        await expectWhole(folder.reopened)
        await expectWhole(folder.reopened)
        #expect(try Database(path: folder.userFile).pragma("user_version") == Schema.userData.currentVersion)
        #expect(!FileManager.default.fileExists(atPath: folder["newsbell.db-wal"]))
    }

    @Test func whatTheFirstReleaseStoredIsInTheHistoryAndCanBeSearched() async throws {
        let folder = try Scratch.versionOne()
        let store = folder.reopened
        #expect(try await Set(store.history(limit: 10).get().map(\.id)) == [.item(1), Self.ferry])
        for (words, story) in [("hello again", StoryID.item(1)), ("forty years", Self.ferry)] {
            #expect(
                try await store.search(words, lastWordIsUnfinished: false, limit: 10).get().map(\.story.id) == [story])
        }
    }

    @Test func aFileOfVersionTwoGainsWhatItLacks() throws {
        let folder = Scratch()
        let database = try Database(path: folder.userFile)
        try Schema.userData.create(version: 2, in: database)
        try Schema.cache.create(version: 1, in: Database(path: folder["cache.db"]))
        try database.execute(
            script: """
                INSERT INTO saved_stories VALUES ('hn:1', 5);
                INSERT INTO kept_stories (id, title, replies, poll_options) VALUES ('hn:1', 'One', '', '');
                """)
        let stored = folder.reopened.recall(.marked)
        #expect(stored.warning == nil)
        #expect(stored.marks.savedIDs == [.item(1)])
        #expect(stored.stories.map(\.story.title) == ["One"])
    }

    @Test func aFileOfVersionOneWithEmptyFieldsOpensWhole() async throws {
        let folder = Scratch()
        try Database(path: folder.userFile).execute(script: Project.read("Tests/LibraryTests/Fixtures/store-v1.sql"))
        let store = folder.reopened
        let stored = store.recall(.feeds(["news"]))
        let stories = StoryTable(stored.stories.map(\.story))
        #expect(stored.lists["news"]?.ids == [.item(2), .item(1)])
        #expect(stories.all.map(\.title).sorted() == ["One", "Two"])
        #expect(stories[.item(1)]?.replies == [3, 4])
        #expect(stored.marks.unseen == ["news": [.item(2)]])
        #expect(stored.marks.savedIDs == [.item(1)])
        #expect(stored.marks.read.ids == [.item(1)])
        #expect(stored.marks.read[.item(1)] == 2)
        #expect(stored.marks.follows.count == 1)
        #expect(stored.marks.waitingAlerts.map(\.story) == [.item(2)])
        #expect(stored.marks.recap[.item(1)]?.bestRank == 7)
        let visit = await store.visit(to: 1)
        #expect(visit?.comments.map(\.text.plainText) == ["Hello"])
        #expect(visit?.place?.folded == [3])
        #expect(visit?.newestAtFirstVisit == 4)
        #expect(await store.requests(now: 1000).count == 1)
        #expect(await store.reply(to: "publishers")?.body == "{}")
    }

    /// A copy of the folder just before a write is what a kill at that moment would leave.
    @Test func aKillBeforeAnyWriteOfTheMigrationLosesNothing() async throws {
        let folder = try Scratch.versionOne()
        let copies = Locked<[Scratch]>([])
        let hook = DiskHook(folder) { _ in
            if let copy = try? Scratch.copy(of: folder.path) { copies.withLock { $0.append(copy) } }
            return nil
        }
        _ = folder.reopened.recall(.marked)
        hook.remove()
        #expect(copies.current.count > 50)
        for copy in copies.current { await expectWhole(copy.reopened) }
    }

    @Test func onAFullDiskTheSavesShowAndTheMigrationFollowsLater() async throws {
        let folder = try Scratch.versionOne()
        let hook = DiskHook(folder) { _ in ENOSPC }
        let store = folder.reopened
        let stored = store.recall(.marked)
        #expect(stored.marks.saved.count == 3)
        #expect(stored.warning?.hasPrefix("not saving") == true)
        hook.remove()
        await expectWhole(store)
    }

    @Test func aPaneOfTheFirstReleaseThatIsStillRunningCannotWriteUnseen() throws {
        let folder = try Scratch.versionOne()
        let oldPane = try Database(path: folder.userFile)
        try oldPane.run("INSERT INTO saved VALUES ('3', 1)")
        #expect(folder.reopened.savedNumbers == [1, 2, 3])
        #expect(throws: DatabaseError.self) { try oldPane.run("INSERT INTO saved VALUES ('6', 1)") }
    }

    @Test func damageToAnyPageOfVersionOneKeepsTheSavesOrSaysSo() async throws {
        let original = try Scratch.versionOne()
        try Database(path: original.userFile).execute(script: "PRAGMA wal_checkpoint(TRUNCATE)")
        var wholeCount = 0
        for page in 0..<(try original.pageCount(of: "newsbell.db")) {
            let folder = try Scratch.copy(of: original.path)
            try folder.overwritePage(page, of: "newsbell.db")
            let stored = folder.reopened.recall(.marked)
            if stored.marks.saved.count == 3 {
                wholeCount += 1
            } else {
                #expect(stored.warning?.contains(/damaged-1.*saves/) == true, "page \(page)")
            }
        }
        // Only the pages of the saves themselves and of the list of tables can cost any.
        #expect(try wholeCount >= original.pageCount(of: "newsbell.db") - 2)
    }
}
