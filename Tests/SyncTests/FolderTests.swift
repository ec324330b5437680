import Foundation
import NewsbellLibrary
import NewsbellModel
import NewsbellSync
import Testing

@testable import TestSupport

struct FolderTests {
    let folder = Scratch()
    let laptop: Machine
    let desktop: Machine
    let story = Story.linked(7, "A linker in four hundred lines")

    init() {
        laptop = Machine(folder: folder.path)
        desktop = Machine(folder: folder.path)
    }

    private func sync(_ machines: Machine...) async {
        for machine in machines.isEmpty ? [laptop, desktop, laptop] : machines {
            #expect(await machine.syncFolder().failure == nil)
        }
    }

    @Test func theMarksOfHackerNewsTravelAndComeOffAgain() async {
        let hidden = Story.linked(8)
        await laptop.set(.read, true, story)
        await laptop.set(.saved, true, story)
        await laptop.set(.hidden, true, hidden)
        await sync()
        let state = await desktop.library.state(of: story)
        #expect(state.isRead && state.isSaved)
        #expect(await desktop.library.state(of: hidden).isHidden)
        let saves = await desktop.library.stories(in: .saved)
        #expect(saves.map { [$0.title, $0.url, $0.discussionURL] } == [[story.title, story.url, story.discussionURL]])

        await desktop.set(.read, false, story)
        await desktop.set(.saved, false, story)
        await desktop.set(.hidden, false, hidden)
        await sync(desktop, laptop)
        #expect(await laptop.library.state(of: story) == StoryState())
        #expect(await laptop.library.state(of: hidden) == StoryState())
        #expect(!folder.allText.contains("linker"))
    }

    @Test func aMarkWaitsForItsEntryWhichMayDifferInItsLinkOrGUID() async throws {
        var posts = (1...4).map { Blogs.Post.numbered($0) }
        await laptop.poll(posts)
        try await laptop.set(.read, true, "Post 1", "Post 2")
        try await laptop.set(.saved, true, "Post 3")
        await sync()
        #expect(await desktop.saved == ["Post 3"])
        posts[0].link = "https://mirror.example/1"
        posts[1].guid = "rewritten"
        posts[2].date = posts[3].date
        await desktop.poll(posts)
        #expect(await desktop.read == ["Post 1", "Post 2"])
        #expect(await desktop.saved == ["Post 3"])
        #expect(try await desktop.library.state(of: desktop.entry("Post 3")).isSaved)

        try await desktop.set(.read, false, "Post 2")
        try await desktop.set(.saved, false, "Post 3")
        await sync(desktop, laptop)
        #expect(await laptop.read == ["Post 1"])
        #expect(await laptop.saved.isEmpty)
    }

    @Test func entriesThatShareAGUIDAndALinkKeepTheirOwnMarks() async throws {
        let posts = (1...3).map { Blogs.Post(title: "Day \($0)", guid: "same", link: "https://tides.example/") }
        await laptop.poll(posts)
        await desktop.poll(posts)
        try await laptop.set(.read, true, "Day 2")
        await sync()
        #expect(await desktop.read == ["Day 2"])
    }

    @Test func onlyPublicSavesCarryMoreThanHashes() async throws {
        let url = "https://paid.example/feed?token=opensesame"
        await laptop.poll([.numbered(1), .numbered(2)], at: url)
        try await laptop.set(.saved, true, "Post 1")
        await laptop.set(.read, true, story)
        await laptop.set(.saved, true, Story(page: "https://wiki.example/?key=opensesame"))
        await sync()
        #expect(folder.allText.ranges(of: "\"name\"").count == 3)
        #expect(!["Post", "example", "opensesame", "linker"].contains(where: folder.allText.contains))
        await desktop.poll([.numbered(1), .numbered(2)], at: url)
        #expect(await desktop.saved == ["Post 1"])
    }

    @Test func ofTwoConcurrentChangesTheSaveWinsWhateverTheClocksSay() async {
        await sync()
        desktop.clock.setWallClock(by: -400 * 86_400)
        await desktop.set(.saved, true, story)
        for isSaved in [true, false, true, false] {
            await laptop.set(.saved, isSaved, story)
            await sync(laptop)
        }
        await sync()
        #expect(await laptop.saved == [story.title])
        await desktop.set(.saved, false, story)
        await sync(desktop, laptop)
        #expect(await laptop.saved.isEmpty)
    }

    @Test func aMachineThatReturnsAfterAYearBringsNothingBack() async {
        await laptop.set(.saved, true, story)
        await sync()
        await laptop.set(.saved, false, story)
        await sync(laptop)
        desktop.clock.jump(by: 365 * 86_400)
        await desktop.library.prune()
        await sync(desktop, laptop)
        #expect(await laptop.saved + desktop.saved == [])
    }

    @Test func halfCopiedFilesConflictCopiesAndStrangersAreHarmless() async throws {
        await laptop.set(.saved, true, story)
        await sync(laptop)
        let (name, saving) = (try #require(folder.names.first), folder.allText)
        for broken in [
            String(saving.prefix(saving.count / 2)), "", "\0\0\0",
            #"{"version":1,"marks":[{"name":"a","mark":"read","clocks":{"b":-1}}]}"#,
        ] {
            try folder.write(name, broken)
            await sync(desktop)
            #expect(await desktop.saved.isEmpty)
        }
        await sync(laptop, desktop)
        #expect(await desktop.saved == [story.title])

        await laptop.set(.saved, false, story)
        await sync(laptop)
        try folder.write(name.replacing(".json", with: ".sync-conflict-20260305.json"), saving)
        try folder.write("notes.json", "{}")
        await sync()
        #expect(await laptop.saved + desktop.saved == [])
    }

    @Test func aSavesTextStaysTextAndANewerFormatIsNamed() async throws {
        let save =
            #"{"id":"hn:9","title":"Red\u001b[31m","url":"javascript:alert(1)","time":9e18,"savedAt":-9000000000000000000}"#
        try folder.write(
            "newsbell-a-0.json",
            #"{"version":1,"marks":[{"name":"a","mark":"saved","clocks":{"a":1},"save":\#(save)}]}"#)
        try folder.write("newsbell-b-0.json", #"{"version":2}"#)
        #expect(
            await laptop.syncFolder().failure?.sentence
                == "a newer newsbell wrote newsbell-b-0.json; upgrade to read it")
        #expect(await laptop.library.stories(in: .saved).map { [$0.title, $0.url] } == [["Red[31m", nil]])
    }

    @Test func aFolderThatIsNotMountedLosesNothingAndIsNotCreated() async throws {
        let path = folder["sync"]
        [laptop, desktop].forEach { $0.configuration.options[.syncFolder] = path }
        await laptop.set(.read, true, story)
        await sync(laptop)
        try FileManager.default.moveItem(atPath: path, toPath: folder["away"])
        await laptop.set(.saved, true, story)
        #expect(await laptop.syncFolder().failure?.sentence == "\(path) is not there; is it mounted?")
        try FileManager.default.moveItem(atPath: folder["away"], toPath: path)
        await sync()
        #expect(await desktop.saved == [story.title])
    }

    @Test func aClonedHomeAndARestoredLibraryLoseNothing() async throws {
        await laptop.set(.read, true, .linked(1))
        await sync(laptop)
        try FileManager.default.copyItem(atPath: laptop.home["library"], toPath: desktop.home["library"])
        try FileManager.default.copyItem(atPath: laptop.home["library"], toPath: laptop.home["backup"])
        await desktop.set(.saved, true, .linked(2, "From the clone"))
        for isSaved in [true, false] {
            await laptop.set(.saved, isSaved, story)
            await sync()
        }
        await laptop.restart()
        try FileManager.default.removeItem(atPath: laptop.home["library"])
        try FileManager.default.moveItem(atPath: laptop.home["backup"], toPath: laptop.home["library"])
        await laptop.set(.saved, true, story)
        await sync()
        #expect(await laptop.saved == [story.title, "From the clone"])
        #expect(await desktop.saved == [story.title, "From the clone"])
    }

    @Test func filesGrowWithTheStoriesAndAChangeRewritesOne() async throws {
        await laptop.poll((1...2100).map { .numbered($0) })
        _ = await laptop.library.markRead(try #require(laptop.configuration.query(for: .named("web"))), before: nil)
        await sync()
        let before = folder.names.map(folder.read)
        for isRead in [false, true, false, true] {
            try await laptop.set(.read, isRead, "Post 1")
            await sync(laptop)
        }
        #expect(folder.names.map(folder.read).map(\.count) == before.map(\.count))
        #expect(
            zip(before, folder.names.map(folder.read)).map { $0 == $1 }.sorted { $0 && !$1 } == [true, true, false])
    }

    @Test func forgettingEmptiesThisMachinesFilesAndUnreadsNothingElsewhere() async {
        await laptop.set(.read, true, story)
        await sync()
        _ = await laptop.library.forget(before: .infinity, subscriptions: [])
        await sync()
        #expect(!folder.allText.contains("name"))
        #expect(await !laptop.library.state(of: story).isRead)
        #expect(await desktop.library.state(of: story).isRead)
    }

    @Test func aLateFileDoesNotUndoWhatThePhoneDidOnTheServer() async throws {
        let server = FakeReaderServer()
        server.subscribe(Blogs.tides)
        server.crawl([1])
        [laptop, desktop].forEach { $0.connect(to: server) }
        await laptop.syncServer()
        try await laptop.set(.read, true, "Post 1")
        try await laptop.set(.saved, true, "Post 1")
        await laptop.syncServer()
        await sync(laptop)
        server.change("Post 1") { ($0.isRead, $0.isStarred) = (false, false) }
        await sync(desktop)
        await desktop.syncServer()
        #expect(server.read.isEmpty && server.starred.isEmpty)
        #expect(await desktop.saved.isEmpty)
    }

    /// The laptop and the desktop have a server too, and the third machine has only the folder.
    private func addServer() async throws -> (FakeReaderServer, Machine) {
        let server = FakeReaderServer()
        server.subscribe(Blogs.tides)
        server.crawl([1])
        [laptop, desktop].forEach { $0.connect(to: server) }
        await laptop.syncServer()
        let third = Machine(folder: folder.path)
        await third.poll([.numbered(1)])
        return (server, third)
    }

    private func syncBoth(_ machines: Machine...) async {
        for machine in machines {
            await sync(machine)
            await machine.syncServer()
            await sync(machine)
        }
    }

    @Test(arguments: [true, false]) func aMarkThatHasReachedTheServerIsNotPassedOnAgain(hasEntry: Bool) async throws {
        let (server, third) = try await addServer()
        if hasEntry { await desktop.syncServer() }
        try await third.set(.read, true, "Post 1")
        try await third.set(.saved, true, "Post 1")
        await syncBoth(third, laptop)
        #expect((server.read, server.starred) == (["Post 1"], ["Post 1"]))
        server.change("Post 1") { ($0.isRead, $0.isStarred) = (false, false) }
        await syncBoth(desktop)
        #expect(server.read.isEmpty && server.starred.isEmpty)
        #expect(await desktop.saved.isEmpty)
    }

    @Test(arguments: [true, false]) func anOldStarOnTheServerDoesNotUndoAnUnsaveInTheFolder(hasEntry: Bool) async throws
    {
        let (server, third) = try await addServer()
        if hasEntry { await desktop.syncServer() }
        for (machine, isSet) in [(laptop, true), (third, false)] {
            try await machine.set(.read, isSet, "Post 1")
            try await machine.set(.saved, isSet, "Post 1")
            await syncBoth(machine, third)
        }
        await syncBoth(desktop, third, laptop)
        #expect(server.read.isEmpty && server.starred.isEmpty)
        #expect(await laptop.saved + desktop.saved + third.saved == [])
    }

    @Test func aSaveThatCameBeforeTheServerWasSetShowsOnce() async throws {
        await laptop.poll([.numbered(1)])
        let (server, _) = try await addServer()
        try await laptop.set(.saved, true, "Post 1")
        await syncBoth(laptop)
        let newcomer = Machine(folder: folder.path)
        await sync(newcomer)
        newcomer.connect(to: server)
        await syncBoth(newcomer)
        #expect(await newcomer.saved == ["Post 1"])
    }
}
