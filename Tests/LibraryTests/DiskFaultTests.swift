import Foundation
import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import Testing

@testable import NewsbellLibrary
@testable import TestSupport

struct DiskFaultTests {
    let folder = Scratch(inMemory: true)

    /// Two panes save, unsave and read at random. Returns the numbers that should be saved in the end.
    func use(_ panes: [Library], seed: Int) async -> [Int] {
        var random = SeededRandom(seed)
        var saved: [Int] = []
        for number in 1...4 {
            let pane = random.pick(panes)
            pane.save(number, text: String(repeating: "word ", count: random.number(1...1200)))
            pane.record([
                .mark(.read(Story.item(number).identity, comments: 0, at: 0)),
                .story(StoredStory(story: .item(number), validator: nil)),
            ])
            saved.append(number)
            await pane.flush()
            if random.number(0...3) == 0 {
                var story = Story.item(number, "Saved \(number)")
                story.url = "https://example.com/\(number)"
                pane.mark(.unsaved(story))
                saved.removeLast()
                await pane.flush()
            }
        }
        return saved
    }

    @Test(arguments: SeededRandom.seeds.prefix(max(1, SeededRandom.seeds.count / 4)))
    func failingAnyOneWriteLosesNothing(seed: Int) async {
        for failing in 1... {
            let folder = Scratch(inMemory: true)
            let hook = DiskHook(folder) { $0 == failing ? EIO : nil }
            let panes = [folder.reopened, folder.reopened]
            let saved = await use(panes, seed: seed)
            guard hook.writeCount >= failing else {
                #expect(failing > 100)
                break
            }
            #expect(panes.compactMap { $0.finish()?.report } == [], "write \(failing)")
            hook.remove()
            #expect(await folder.reopened.savedNumbers == saved, "write \(failing)")
            let marks = await folder.reopened.marks(of: (1...4).map { .item($0) })
            #expect(marks.states.values.count(where: \.isRead) == 4, "write \(failing)")
        }
    }

    @Test(arguments: SeededRandom.seeds.prefix(max(1, SeededRandom.seeds.count / 4)))
    func aDiskThatFillsAtAnyWriteEndsWholeOrWithAStatement(seed: Int) async {
        for firstFailing in 1... {
            let folder = Scratch(inMemory: true)
            let hook = DiskHook(folder) { $0 >= firstFailing ? ENOSPC : nil }
            let panes = [folder.reopened, folder.reopened]
            let saved = await use(panes, seed: seed)
            guard hook.writeCount >= firstFailing else { break }
            let statement = panes.compactMap { $0.finish()?.report }.joined()
            hook.remove()
            let found = await folder.reopened.savedNumbers
            for number in Set(saved).symmetricDifference(found) {
                #expect(
                    statement.contains("saved: Saved \(number)  https://example.com/\(number)"), "write \(firstFailing)"
                )
            }
        }
    }

    @Test(arguments: ["newsbell.db", "cache.db"], [true, false])
    func damageToAnyPageLosesNoSave(file: String, arePanesRunning: Bool) async throws {
        func fill(_ folder: Scratch) async -> [Library] {
            let panes = [folder.reopened, folder.reopened]
            for number in 1...150 { panes[number % 2].save(number, text: String(repeating: "word ", count: 40)) }
            for pane in panes + panes { await pane.flush() }
            return panes
        }
        _ = await fill(folder)
        for page in 0..<(try folder.pageCount(of: file)) {
            let folder = Scratch(inMemory: true)
            var panes = await fill(folder)
            guard page < (try folder.pageCount(of: file)) else { continue }
            try folder.overwritePage(page, of: file, with: page.isMultiple(of: 2) ? 0 : 0xFF)
            if !arePanesRunning { panes = [folder.reopened, folder.reopened] }
            for (index, pane) in panes.enumerated() {
                pane.save(151 + index)
                #expect(await pane.flush().failure == nil, "page \(page)")
            }
            // A pane may have had the page in memory, and so not have met the damage before this run does.
            #expect(await folder.reopened.savedNumbers == Array(1...152), "page \(page)")
        }
    }

    @Test func damageIsStatedAtOnceWithWhatItCost() async throws {
        let library = folder.reopened
        library.save(1)
        library.mark(.followed(.item(1), Follow(until: .infinity, comments: 0)))
        await library.flush()
        try folder.overwriteLeaf(of: "followed_stories")

        #expect(
            await folder.reopened.flush().warning
                == "the library was damaged; it is kept as newsbell.db.damaged-1; all was carried over but part of: follows"
        )
        #expect(await folder.reopened.savedNumbers == [1])
    }

    @Test func aLockAtTheStartIsOutlastedAndIsNoDamage() async throws {
        let first = folder.reopened
        first.save(1)
        await first.flush()
        let lock = try Database(path: folder.libraryFile)
        try lock.run("BEGIN EXCLUSIVE")
        let library = folder.reopened
        #expect(await library.flush().warning == "not saving: database is locked")
        try lock.run("COMMIT")
        first.save(2)
        library.save(3)
        #expect(await library.flush().warning == nil)
        await first.flush()
        #expect(await library.savedNumbers == [1, 2, 3])
        #expect(!FileManager.default.fileExists(atPath: folder["newsbell.db.damaged-1"]))
    }

    @Test func whatALockKeepsOutAtTheEndIsTakenInAtTheNextStart() async throws {
        func leftoverCount() throws -> Int {
            try FileManager.default.contentsOfDirectory(atPath: folder.path).count { $0.hasPrefix("unwritten-") }
        }
        let library = folder.reopened
        await library.flush()
        let lock = try Database(path: folder.libraryFile)
        try lock.run("BEGIN IMMEDIATE")
        library.save(1)
        let unwritten = try #require(library.finish())
        #expect(!unwritten.isAnyLost)
        #expect(unwritten.report.contains("next start will take them in:\nsaved: Saved 1  https://example.com/1"))
        #expect(try leftoverCount() == 1)
        try lock.run("COMMIT")
        #expect(await folder.reopened.savedNumbers == [1])
        #expect(try leftoverCount() == 0)
    }

    @Test(arguments: [
        "rm -r \"$0\"", "rm \"$0/newsbell.db\"", ": >\"$0/newsbell.db\"", "cp \"$1\" \"$0/newsbell.db\"",
        "mv \"$1\" \"$0/newsbell.db\"",
    ])
    func savesAreWrittenAgainIntoAFileThatWasDeletedOrReplaced(script: String) async throws {
        let panes = [folder.reopened, folder.reopened]
        panes[0].save(1, text: "Its text")
        await panes[0].flush()
        let backup = try Scratch.copy(of: folder.path)
        for number in 2...3 { panes[number % 2].save(number) }
        for pane in panes { await pane.flush() }

        #expect(try await run(["sh", "-c", script, folder.path, backup.libraryFile]).status == 0)
        #expect(await panes[0].flush().warning?.contains("was replaced") == true)
        await panes[1].flush()
        #expect(await folder.reopened.savedNumbers == [1, 2, 3])
        #expect(await folder.reopened.text(of: .item(1))?.html == "Its text")
    }

    @Test func entriesAndTheHistoryOutlastAFolderThatIsDeletedUnderAReader() async throws {
        let blogs = Blogs(Blogs.tides)
        await blogs.load([.numbered(2), .numbered(1)])
        let earlier = blogs.folder.reopened
        earlier.mark(try #require(await blogs.stories().last).reading(at: 1))
        await earlier.flush()

        try FileManager.default.removeItem(atPath: blogs.folder.path)
        await blogs.library.flush()
        #expect(await blogs.titles() == ["Post 2", "Post 1"])
        #expect(await blogs.readTitles() == ["Post 1"])
        #expect(await blogs.folder.reopened.titles(in: .history) == ["Post 1"])
        #expect(await blogs.folder.reopened.search("post").count == 1)
    }

    @Test func aRecoveryDoesNotUndoWhatAnotherProcessDidLater() async throws {
        let panes = [folder.reopened, folder.reopened]
        panes[0].save(1)
        panes[0].mark(.saved(.item(2), at: 0), .unsaved(.item(2)))
        await panes[0].flush()
        panes[1].mark(.unsaved(.item(1)), .saved(.item(2), at: 1))
        await panes[1].flush()
        await panes[0].flush()
        try await run(["sh", "-c", ": >\"$0\"", folder.libraryFile])
        #expect(await panes[0].savedNumbers == [2])
    }

    @Test func aMarkOnAWholeListIsSetAsideToo() async throws {
        let blogs = Blogs(Blogs.tides)
        await blogs.load((1...300).map { .numbered($0) })
        let reader = await blogs.reader()
        let lock = try Database(path: blogs.folder.libraryFile)
        try lock.run("BEGIN IMMEDIATE")
        await reader.press("R")
        #expect(reader.library.finish()?.report.hasSuffix("take them in:\n300 read marks") == true)
        try lock.run("COMMIT")
        await blogs.folder.reopened.flush()
        #expect(await blogs.readTitles().count == 300)
    }

    @Test(arguments: ["rm \"$0\"", ": >\"$0\""]) func savesComeBackIntoAFileThatWasLostWhileNoPaneRan(script: String)
        async throws
    {
        let before = folder.reopened
        before.save(1)
        await before.flush()
        try await run(["sh", "-c", script, folder.libraryFile])
        let after = folder.reopened
        #expect(await after.titles(in: .saved) == ["Saved 1"])
        #expect(after.warning == "newsbell.db was missing or replaced; 1 save came back from the spare copy")
        #expect(await folder.reopened.flush().warning == nil)
    }

    @Test func aSaveIsWrittenWhereThereIsRoomForItAlone() async {
        let library = folder.reopened
        await library.flush()
        // The marks together take far more writes than this, and the save alone far fewer.
        let hook = DiskHook(folder) { $0 == 25 ? ENOSPC : nil }
        library.record(
            (1...3000).map { .mark(.arrived(feed: "news", [.item($0)], at: 0)) } + [.mark(.saved(.item(1), at: 0))])
        await library.perform { _ in }
        hook.remove()
        #expect(await folder.reopened.savedNumbers == [1])
        #expect(await folder.reopened.marks().unseen == [:])
    }

    @Test func withNoHomeNothingIsCalledStored() async {
        let library = Library(.nowhere)
        library.save(1)
        #expect(await library.flush().failure != nil)
        #expect(library.finish()?.isAnyLost == true)
    }

    @Test func savesOutlastALongSpellOfFullDisk() async {
        let library = folder.reopened
        await library.flush()
        let hook = DiskHook(folder) { _ in ENOSPC }
        for number in 1...500 { library.save(number) }
        library.record((1...3 * Backlog.automaticLimit).map { .mark(.arrived(feed: "news", [.item($0)], at: 0)) })
        #expect(await library.flush().warning == "not saving: database or disk is full")
        hook.remove()
        #expect(await library.flush().failure == nil)
        #expect(await folder.reopened.savedNumbers.count == 500)
    }

    @Test func savedIsSaidOnlyOnceItIsSo() async {
        let pane = await TestPane(storeFolder: folder.path).start()
        let hook = DiskHook(folder) { _ in ENOSPC }
        await pane.press("s")
        #expect(!pane.screen.contains(/[Ss]aved/))
        #expect(pane.screen.contains("Not stored yet"))
        hook.remove()
        await pane.wait(4)
        #expect(pane.screen.contains("· saved"))
        #expect(await folder.reopened.savedNumbers == [3])
    }
}
