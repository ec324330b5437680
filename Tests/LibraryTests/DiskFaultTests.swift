import Foundation
import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import Testing

@testable import NewsbellLibrary
@testable import TestSupport

struct DiskFaultTests {
    let folder = Scratch()

    /// Two panes save, unsave and read at random. Returns the numbers that should be saved in the end.
    func use(_ panes: [SQLiteStore], seed: Int) async -> [Int] {
        var random = SeededRandom(seed)
        var saved: [Int] = []
        for number in 1...4 {
            let pane = random.pick(panes)
            pane.save(number, text: String(repeating: "word ", count: random.number(1...1200)))
            pane.record([
                .mark(.read(.item(number), comments: 0, at: 0)),
                .story(StoredStory(story: .item(number), validator: nil)),
            ])
            saved.append(number)
            _ = await pane.catchUp()
            if random.number(0...3) == 0 {
                pane.record([.mark(.unsaved(.item(number)))])
                saved.removeLast()
                _ = await pane.catchUp()
            }
        }
        return saved
    }

    @Test(arguments: SeededRandom.seeds.prefix(max(1, SeededRandom.seeds.count / 4)))
    func failingAnyOneWriteLosesNothing(seed: Int) async {
        for failing in 1... {
            let folder = Scratch()
            let hook = DiskHook(folder) { $0 == failing ? EIO : nil }
            let panes = [folder.reopened, folder.reopened]
            let saved = await use(panes, seed: seed)
            guard hook.writeCount >= failing else {
                #expect(failing > 100)
                break
            }
            #expect(panes.compactMap { $0.finish()?.report } == [], "write \(failing)")
            hook.remove()
            #expect(folder.reopened.savedNumbers == saved, "write \(failing)")
            #expect(folder.reopened.recall(.marked).marks.read.count == 4, "write \(failing)")
        }
    }

    @Test(arguments: SeededRandom.seeds.prefix(max(1, SeededRandom.seeds.count / 4)))
    func aDiskThatFillsAtAnyWriteEndsWholeOrWithAStatement(seed: Int) async {
        for firstFailing in 1... {
            let folder = Scratch()
            let hook = DiskHook(folder) { $0 >= firstFailing ? ENOSPC : nil }
            let panes = [folder.reopened, folder.reopened]
            let saved = await use(panes, seed: seed)
            guard hook.writeCount >= firstFailing else { break }
            let statement = panes.compactMap { $0.finish()?.report }.joined()
            hook.remove()
            let found = folder.reopened.savedNumbers
            for number in Set(saved).symmetricDifference(found) {
                #expect(
                    statement.contains("saved: Saved \(number)  https://example.com/\(number)"), "write \(firstFailing)"
                )
            }
        }
    }

    @Test(arguments: ["newsbell.db", "cache.db"], [true, false])
    func damageToAnyPageLosesNoSave(file: String, arePanesRunning: Bool) async throws {
        func fill(_ folder: Scratch) async -> [SQLiteStore] {
            let panes = [folder.reopened, folder.reopened]
            for number in 1...150 { panes[number % 2].save(number, text: String(repeating: "word ", count: 40)) }
            for pane in panes + panes { _ = await pane.catchUp() }
            return panes
        }
        _ = await fill(folder)
        for page in 0..<(try folder.pageCount(of: file)) {
            let folder = Scratch()
            var panes = await fill(folder)
            guard page < (try folder.pageCount(of: file)) else { continue }
            try folder.overwritePage(page, of: file, with: page.isMultiple(of: 2) ? 0 : 0xFF)
            if !arePanesRunning { panes = [folder.reopened, folder.reopened] }
            for (index, pane) in panes.enumerated() {
                pane.save(151 + index)
                #expect(await pane.catchUp().isBehind == false, "page \(page)")
            }
            // A pane may have had the page in memory, and so not have met the damage before this run does.
            let stored = folder.reopened.recall(.marked)
            #expect(stored.marks.saved.count == 152, "page \(page)")
            #expect(stored.stories.count == 152, "page \(page)")
        }
    }

    @Test func damageIsStatedAtOnceWithWhatItCost() async throws {
        let store = folder.reopened
        store.save(1)
        store.record([.mark(.read(.item(1), comments: 0, at: 0))])
        _ = await store.catchUp()
        let roots = try Database(path: folder.userFile).rows(
            "SELECT rootpage FROM sqlite_schema WHERE name = 'read_stories'"
        ) {
            $0.integer("rootpage")
        }
        try folder.overwritePage(try #require(roots.first) - 1, of: "newsbell.db")
        let stored = folder.reopened.recall(.marked)
        #expect(stored.marks.saved.count == 1)
        #expect(
            stored.warning
                == "the store was damaged; it is kept as newsbell.db.damaged-1; all was carried over but part of: read marks"
        )
    }

    @Test func aLockAtTheStartIsOutlastedAndIsNoDamage() async throws {
        let first = folder.reopened
        first.save(1)
        _ = await first.catchUp()
        let lock = try Database(path: folder.userFile)
        try lock.run("BEGIN EXCLUSIVE")
        let store = folder.reopened
        #expect(store.recall(.marked).warning == "not saving: database is locked")
        try lock.run("COMMIT")
        first.save(2)
        store.save(3)
        #expect(await store.catchUp().warning == nil)
        _ = await first.catchUp()
        #expect(store.savedNumbers == [1, 2, 3])
        #expect(!FileManager.default.fileExists(atPath: folder["newsbell.db.damaged-1"]))
    }

    @Test func whatALockKeepsOutAtTheEndIsTakenInAtTheNextStart() async throws {
        func leftoverCount() throws -> Int {
            try FileManager.default.contentsOfDirectory(atPath: folder.path).count { $0.hasPrefix("unwritten-") }
        }
        let store = folder.reopened
        _ = store.recall(.marked)
        let lock = try Database(path: folder.userFile)
        try lock.run("BEGIN IMMEDIATE")
        store.save(1)
        let unwritten = try #require(store.finish())
        #expect(!unwritten.isAnyLost)
        #expect(unwritten.report.contains("next start will take them in:\nsaved: Saved 1  https://example.com/1"))
        #expect(try leftoverCount() == 1)
        try lock.run("COMMIT")
        #expect(folder.reopened.savedNumbers == [1])
        #expect(try leftoverCount() == 0)
    }

    @Test(arguments: [
        "rm -r \"$0\"", "rm \"$0/newsbell.db\"", ": >\"$0/newsbell.db\"", "cp \"$1\" \"$0/newsbell.db\"",
        "mv \"$1\" \"$0/newsbell.db\"",
    ])
    func savesAreWrittenAgainIntoAFileThatWasDeletedOrReplaced(script: String) async throws {
        let panes = [folder.reopened, folder.reopened]
        panes[0].save(1, text: "Its text")
        _ = await panes[0].catchUp()
        let backup = try Scratch.copy(of: folder.path)
        for number in 2...3 { panes[number % 2].save(number) }
        for pane in panes { _ = await pane.catchUp() }

        #expect(try await run(["sh", "-c", script, folder.path, backup.userFile]).status == 0)
        #expect(await panes[0].catchUp().warning?.contains("was replaced") == true)
        _ = await panes[1].catchUp()
        #expect(folder.reopened.savedNumbers == [1, 2, 3])
        #expect(folder.reopened.recall(.marked).stories.compactMap(\.story.text?.html) == ["Its text"])
    }

    @Test(arguments: ["rm \"$0\"", ": >\"$0\""]) func savesComeBackIntoAFileThatWasLostWhileNoPaneRan(script: String)
        async throws
    {
        let before = folder.reopened
        before.save(1)
        _ = await before.catchUp()
        try await run(["sh", "-c", script, folder.userFile])
        let stored = folder.reopened.recall(.marked)
        #expect(stored.stories.map(\.story.title) == ["Saved 1"])
        #expect(stored.warning == "newsbell.db was missing or replaced; 1 save came back from the spare copy")
        #expect(folder.reopened.recall(.marked).warning == nil)
    }

    @Test func aSaveIsWrittenWhereThereIsRoomForItAlone() async {
        let store = folder.reopened
        _ = store.recall(.marked)
        // The marks together take far more writes than this, and the save alone far fewer.
        let hook = DiskHook(folder) { $0 == 25 ? ENOSPC : nil }
        store.record(
            (1...3000).map { .mark(.arrived(feed: "news", [.item($0)], at: 0)) } + [.mark(.saved(.item(1), at: 0))])
        await store.perform { _ in }
        hook.remove()
        #expect(folder.reopened.savedNumbers == [1])
        #expect(folder.reopened.recall(.marked).marks.unseen == [:])
    }

    @Test func withNoHomeNothingIsCalledStored() async {
        let store = SQLiteStore(.nowhere)
        store.save(1)
        #expect(await store.catchUp().isBehind)
        #expect(store.finish()?.isAnyLost == true)
    }

    @Test func savesOutlastALongSpellOfFullDisk() async {
        let store = folder.reopened
        _ = store.recall(.marked)
        let hook = DiskHook(folder) { _ in ENOSPC }
        for number in 1...500 { store.save(number) }
        store.record((1...3 * Backlog.automaticLimit).map { .mark(.arrived(feed: "news", [.item($0)], at: 0)) })
        #expect(await store.catchUp().warning == "not saving: database or disk is full")
        hook.remove()
        #expect(await store.catchUp().isBehind == false)
        #expect(folder.reopened.recall(.marked).stories.count == 500)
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
        #expect(folder.reopened.savedNumbers == [3])
    }
}
