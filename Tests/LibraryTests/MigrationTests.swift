import Foundation
import NewsbellModel
import NewsbellPlatform
import NewsbellWebFeeds
import Testing

@testable import NewsbellLibrary
@testable import TestSupport

/// The fixtures are folders that releases 6421bf2 (version 1) and 74f9674 (version 3) wrote, in runs on invented stories.
struct MigrationTests {
    static let ferry = StoryID.article("https://gazette.example/ferry")

    func expectWhole(_ library: Library, version: Int) async {
        await version == 1 ? expectWholeVersionOne(library) : expectWholeVersionThree(library)
    }

    func expectWholeVersionOne(_ library: Library) async {
        let opened = library.open(feeds: ["news", "headlines"], request: ViewRequest())
        let marks = opened.view.marks
        #expect(opened.view.warning == nil)
        #expect(opened.lists["news"]?.ids == [6, 3, 2, 1].map(StoryID.item))
        #expect(opened.lists["news"]?.validator == "tag-12")
        #expect(opened.lists["headlines"]?.ids == [Self.ferry])
        #expect(marks.states.filter(\.value.isRead).mapValues(\.commentsRead) == [.item(1): 2, Self.ferry: 0])
        #expect(marks.follows[.item(1)]?.comments == 2)
        #expect(marks.unseen == ["news": [.item(6)]])
        #expect(marks.waitingAlerts.map(\.story) == [.item(6)])
        #expect(await library.stories(in: .recap).map(\.id) == [1, 2, 3].map(StoryID.item))

        let saved = await library.stories(in: .saved)
        #expect(saved.map(\.id) == [Self.ferry, .item(1), .item(2)])
        #expect(saved.map(\.discussion) == [nil, Story.item(1).discussion, Story.item(2).discussion])
        #expect(saved.first?.pictureURL == "https://gazette.example/ferry.png")
        #expect(saved.dropFirst().first?.replies == [4])
        #expect(await library.text(of: .item(3))?.html == "A listed text.")
        #expect(await library.text(of: Self.ferry)?.html == "After forty years.")

        let visit = await library.visit(to: .item(1))
        #expect(visit?.comments.map(\.text.plainText).sorted() == ["Hello", "Hello again"])
        #expect(visit?.place?.folded == [4])
        #expect(visit?.newestAtFirstVisit == 5)
        #expect(await Set(library.stories(in: .history).map(\.id)) == [.item(1), Self.ferry])
        #expect(await library.search("hello again") == ["1"])
        #expect(await library.search("forty years") == [Self.ferry.key])
        #expect(
            await library.requests(to: ServiceID("newsapi"), now: 1_798_207_300).map(\.query) == [
                "headlines us general"
            ])
        #expect(await library.reply(to: "headlines us general")?.body.contains("River ferry") == true)
    }

    func expectWholeVersionThree(_ library: Library) async {
        let opened = library.open(feeds: ["news"], request: ViewRequest())
        let marks = opened.view.marks
        #expect(opened.view.warning == nil)
        #expect(opened.lists["news"]?.ids == [7, 6, 3, 2, 1].map(StoryID.item))
        #expect(marks.states.filter(\.value.isRead).mapValues(\.commentsRead) == [.item(1): 2, .item(2): 0])
        #expect(marks[.item(3)].isHidden)
        #expect(marks[.item(1)].bestRank == 3)
        #expect(marks.follows[.item(1)]?.comments == 2)
        #expect(marks.unseen == ["news": [.item(7)]])
        #expect(marks.waitingAlerts.map(\.cause) == ["lighthouse"])
        #expect(await library.titles(in: .downloads) == ["A download"])

        let saved = await library.stories(in: .saved)
        #expect(saved.map(\.title) == ["Saved entry", "The harbour clock"])
        for link in saved.compactMap(\.pageLink) {
            #expect(await library.article(at: link)?.isSavedCopy == true)
        }
        #expect(await library.text(of: saved.first?.id ?? .item(0))?.html.hasSuffix("The text as saved.") == true)
        #expect(await library.place(inArticle: "http://tides.example/1") == ArticlePlace(block: 1, linesPassed: 1))
        let visit = await library.visit(to: .item(1))
        #expect(visit?.comments.map(\.text.plainText).sorted() == ["Hello", "Hello again"])
        #expect(visit?.place?.selected == 5)

        #expect(await library.titles(in: .history) == ["A read story", "Apples 1", "Read entry", "The harbour clock"])
        #expect(await library.search("hello again") == ["1"])
        #expect(await library.search("barnacles") == ["w7289bd3b5d3f64"])
        await expectEntries(in: library)
    }

    func expectEntries(in library: Library) async {
        var configuration = FeedConfiguration(tabs: [])
        configuration.options[all: .subscribe] = ["http://tides.example/tides", "http://network.example/apples"]
        var request = ViewRequest()
        request.lists = [configuration.query(for: Feed(.web))].compactMap { $0.map(ListRequest.init) }
        let view = await library.view(for: request)
        let entries = view.pages[Feed(.web)]?.stories.values.map(\.story) ?? []
        func titles(where isIncluded: (StoryID) -> Bool) -> [String] {
            entries.filter { isIncluded($0.id) }.map(\.title).sorted()
        }
        #expect(titles { view.marks[$0].isRead } == ["Apples 1", "Carried twice", "Read entry"])
        #expect(titles { !view.marks[$0].isRead } == ["Apples 2", "Departed entry", "Saved entry", "Unseen entry"])
        #expect(titles(where: view.marks.unseen(in: Feed(.web)).contains) == ["Unseen entry"])
        #expect(entries.allSatisfy { $0.body == .inStore })
        #expect(await library.feedRecords().values.compactMap(\.title).sorted() == ["Apples", "Tides"])
    }

    @Test(arguments: [1, 3]) func aReleasesFolderOpensWhole(version: Int) async throws {
        let folder = try Scratch.release(version)
        await expectWhole(folder.reopened, version: version)
        await expectWhole(folder.reopened, version: version)
        #expect(
            try FileManager.default.contentsOfDirectory(atPath: folder.path).sorted() == ["cache.db", "newsbell.db"])
    }

    @Test(arguments: [1, 3]) func aMigratedFileHasTheTablesOfANewOne(version: Int) async throws {
        func columns(in folder: Scratch) async throws -> [String] {
            await folder.reopened.flush()
            let query =
                "SELECT t.name || '.' || c.name AS name FROM sqlite_schema t, pragma_table_info(t.name) c ORDER BY 1"
            return try ["newsbell.db", "cache.db"].flatMap {
                try Database(path: folder[$0]).rows(query) { $0.text("name") }
            }
        }
        #expect(try await columns(in: .release(version)) == columns(in: Scratch()))
    }

    /// A copy of the folder just before a write is what a kill at that moment would leave.
    @Test(arguments: [1, 3]) func aKillAtAnyStepOfTheMigrationLosesNothing(version: Int) async throws {
        let folder = try Scratch.release(version)
        let copies = Locked<[Scratch]>([])
        let hook = DiskHook(folder) { _ in
            if let copy = try? Scratch.copy(of: folder.path) { copies.withLock { $0.append(copy) } }
            return nil
        }
        await folder.reopened.flush()
        hook.remove()
        #expect(copies.current.count > 50)
        for copy in copies.current { await expectWhole(copy.reopened, version: version) }
    }

    @Test func oldFilesThatAKillLeftBehindAreMergedAgainWithoutHarm() async throws {
        let original = try Scratch.release(3)
        let folder = try Scratch.release(3)
        await folder.reopened.flush()
        for name in ["feeds.db", "memory.db"] {
            try FileManager.default.copyItem(atPath: original[name], toPath: folder[name])
        }
        await expectWholeVersionThree(folder.reopened)
    }

    @Test(arguments: [(1, 3), (3, 2)]) func onAFullDiskTheSavesShowAndTheMigrationFollowsLater(version: Int, saves: Int)
        async throws
    {
        let folder = try Scratch.release(version)
        let hook = DiskHook(folder) { _ in ENOSPC }
        let library = folder.reopened
        #expect(await library.stories(in: .saved).count == saves)
        #expect(library.warning?.hasPrefix("not saving") == true)
        hook.remove()
        await expectWhole(library, version: version)
    }

    @Test func entriesAndSavesAreKeptIfOnlyTheMainFileWasDeleted() async throws {
        let folder = try Scratch.release(3)
        try FileManager.default.removeItem(atPath: folder.libraryFile)
        let library = folder.reopened
        #expect(await library.stories(in: .saved).count == 2)
        #expect(await library.stories(in: .history).count == 4)
        #expect(
            await library.titles(in: try #require(Feed(address: "http://network.example/apples"))) == [
                "Apples 2", "Apples 1",
            ])
    }

    @Test func changesThatTheOldReleaseSetAsideAreTakenIn() async throws {
        let old = try Scratch.release(3)
        let folder = Scratch()
        try FileManager.default.copyItem(atPath: old.libraryFile, toPath: folder["unwritten-1.db"])
        #expect(await folder.reopened.titles(in: .saved) == ["Saved entry", "The harbour clock"])
        #expect(await folder.reopened.state(of: .item(3)).isHidden)
    }

    @Test func aFileOfVersionOneWithEmptyFieldsOpensWhole() async throws {
        let folder = Scratch()
        try Database(path: folder.libraryFile).execute(script: Project.read("Tests/LibraryTests/Fixtures/store-v1.sql"))
        let library = folder.reopened
        let opened = library.open(feeds: ["news"], request: ViewRequest())
        #expect(opened.lists["news"]?.ids == [.item(2), .item(1)])
        #expect(opened.view.marks.unseen == ["news": [.item(2)]])
        #expect(opened.view.marks[.item(1)].commentsRead == 2)
        #expect(opened.view.marks[.item(1)].bestRank == 7)
        #expect(await library.stories(in: .saved).map(\.replies) == [[3, 4]])
        #expect(await library.titles(in: .alerts) == ["Two"])
        #expect(await library.visit(to: .item(1))?.place?.folded == [3])
    }

    @Test(arguments: [
        (1, "newsbell.db", 3), (3, "newsbell.db", 2), (3, "memory.db", 2), (3, "feeds.db", 2), (3, "cache.db", 2),
    ])
    func damageToAnyPageOfAnOldFileKeepsTheSavesOrSaysSo(version: Int, file: String, saves: Int) async throws {
        let original = try Scratch.release(version)
        try Database(path: original.libraryFile).execute(script: "PRAGMA wal_checkpoint(TRUNCATE)")
        var lossCount = 0
        for page in 0..<(try original.pageCount(of: file)) {
            let folder = try Scratch.copy(of: original.path)
            try folder.overwritePage(page, of: file)
            let library = folder.reopened
            #expect(await library.flush().failure == nil, "page \(page)")
            guard await library.stories(in: .saved).count < saves else { continue }
            lossCount += 1
            #expect(library.warning?.contains(/damaged-1.*saves/) == true, "page \(page)")
        }
        // Version 1 had no spare copy, so the page of the saves and the page of the schema cost them.
        #expect(lossCount <= (version == 1 ? 2 : 0))
    }

    @Test(arguments: [("memory.db", "texts"), ("feeds.db", "bodies")])
    func whatIsReadableOfADamagedOldFileIsCarriedOver(file: String, table: String) async throws {
        let folder = try Scratch.release(3)
        try folder.overwriteLeaf(of: table, in: file)
        let library = folder.reopened
        #expect(await library.stories(in: .history).count == 4)
        #expect(await library.search("barnacles") == ["w7289bd3b5d3f64"])
        #expect(await library.feedRecords().values.compactMap(\.etag) == [])
        #expect(library.warning == "\(file) was damaged; what could be read was carried over")
    }
}
