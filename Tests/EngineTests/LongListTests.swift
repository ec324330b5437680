import NewsbellModel
import NewsbellPlatform
import NewsbellWebFeeds
import NewsbellWidgets
import Testing

@testable import NewsbellEngine
@testable import TestSupport

/// A tab of web feeds that is far longer than the rows that are loaded.
struct LongListTests {
    let web = Feed(.web)
    let blogs = Blogs(Blogs.tides + " sea", Blogs.bench)

    /// Posts 1 to 2,500, of which the even ones are in the group `sea`.
    init() async {
        blogs.publish(Blogs.bench, stride(from: 2499, through: 1, by: -2).map { .numbered($0) })
        await blogs.load(stride(from: 2500, through: 2, by: -2).map { .numbered($0) })
    }

    func markRead(newest count: Int) async {
        blogs.library.mark(await blogs.stories().prefix(count).map { .read($0.identity, comments: 0, at: 0) })
        await blogs.library.flush()
    }

    @Test func onlyAPageIsLoadedAndEveryRowCanBeReached() async {
        let reader = await blogs.reader()
        #expect(reader.screen.contains("1/2500"))
        #expect(reader.snapshot.marks.states.count < 300)
        await reader.press("G")
        #expect(reader.selectedTitle == "Post 1")
        #expect(reader.screen.contains("2500/2500"))
        await reader.pressAtOnce(Array(repeating: .up, count: 400))
        #expect(reader.selectedTitle == "Post 401")
        #expect(reader.screen.contains("2100/2500"))
        await reader.pressAtOnce(["g", .down])
        #expect(reader.selectedTitle == "Post 2499")
        #expect(reader.snapshot.stories.count < 500)
    }

    @Test func hideReadShowsTheUnreadEntriesBehindAThousandReadOnes() async {
        await markRead(newest: 1500)
        let reader = await blogs.reader { $0.hidesRead = true }
        #expect(reader.selectedTitle == "Post 1000")
        #expect(reader.screen.contains("1500 hidden"))
        #expect(reader.screen.contains("1/1000"))
    }

    @Test func theNextUnreadEntryIsFoundBeyondThePage() async {
        await markRead(newest: 1500)
        let reader = await blogs.reader()
        await reader.press("n")
        #expect(reader.selectedTitle == "Post 1000")
    }

    @Test func markingAllReadCoversEveryEntryAndIsUndoneExactly() async {
        await markRead(newest: 10)
        let reader = await blogs.reader()
        await reader.press("R")
        #expect(reader.screen.contains("2490 stories marked read"))
        #expect(await blogs.readTitles().count == 2500)
        await reader.press("G", " ", "q")
        await reader.model.handle(.mark(.read, await blogs.stories()[2000]))
        await reader.press("U")
        #expect(await blogs.readTitles() == (2491...2500).reversed().map { "Post \($0)" } + ["Post 500", "Post 1"])
    }

    @Test func aFilterCoversEveryEntryAndBoundsWhatIsMarked() async {
        let reader = await blogs.reader()
        await reader.press("F")
        await reader.type("7|2407")
        #expect(reader.screen.contains("2 stories"))
        await reader.press(.enter, "R")
        #expect(await blogs.readTitles() == ["Post 2407", "Post 7"])
    }

    @Test func aGroupsMuteHoldsWhereverItsEntriesShow() async throws {
        let tides = try #require(Feed(address: Blogs.tides))
        let reader = await blogs.reader(tabs: [web, tides]) { $0.mutes = rules("feed:web:sea post") }
        #expect(reader.selectedTitle == "Post 2499")
        #expect(reader.screen.contains("1250 muted"))
        #expect(reader.snapshot[web].extent.counts?.unread == 1250)
        #expect(reader.snapshot[tides].rows.isEmpty)
    }

    @Test func anEntryThatIsDatedFarDownTheListStillAlerts() async {
        let reader = await blogs.reader { $0.alerts = rules("lighthouse") }
        await blogs.load([.numbered(0, "Lighthouse")])
        await reader.catchUp()
        #expect(reader.bells == 1)
        #expect(reader.snapshot.waitingAlerts.map(\.story.title) == ["Lighthouse 0"])
        #expect(reader.snapshot[web].unseenCount == 1)
        await reader.press("n")
        #expect(reader.selectedTitle == "Lighthouse 0")
        #expect(reader.snapshot[web].unseenCount == 0)
    }

    @Test func aRefreshRingsOnceHoweverManyEntriesItBrings() async {
        let reader = await blogs.reader()
        #expect(reader.snapshot[web].unseenCount == 0, "A backlog is not unseen")
        blogs.publish(Blogs.bench, (3001...3300).map { .numbered($0) })
        await blogs.load((4001...4300).map { .numbered($0) })
        await reader.catchUp()
        #expect(reader.snapshot[web].unseenCount == 600)
        #expect(reader.bells == 1)
        await reader.wait(1)
        await blogs.load([.numbered(5000)])
        await reader.catchUp()
        #expect(reader.bells == 2)
        await reader.press("m")
        #expect(reader.snapshot[web].unseenCount == 0)
        await reader.press("U")
        #expect(reader.snapshot[web].unseenCount == 601)
    }

    @Test func whatCameWhileNoReaderRanIsListedWithoutRinging() async {
        await blogs.reader { $0.alerts = rules("lighthouse") }.stop()
        await blogs.load([.numbered(3000, "Lighthouse")])
        let reader = await blogs.reader { $0.alerts = rules("lighthouse") }
        #expect(reader.snapshot[web].unseenCount == 1)
        #expect(reader.snapshot.waitingAlerts.count == 1)
        #expect(reader.bells == 0)
    }

    @Test func anotherProcesssMarkShowsAndIsCounted() async {
        let reader = await blogs.reader { $0.hidesRead = true }
        await markRead(newest: 1)
        await reader.catchUp()
        #expect(reader.selectedTitle == "Post 2499")
        #expect(reader.snapshot[web].extent.counts?.unreadBySource[SourceID(address: Blogs.tides)] == 1249)
    }

    /// Above fifty feeds, the library walks other indexes.
    @Test func aTabOfManyFeedsHasTheSameRows() async {
        await markRead(newest: 1500)
        blogs.configuration.options[all: .subscribe] += (1...60).map { "https://empty.example/\($0)" }
        await blogs.poll()
        let reader = await blogs.reader { $0.hidesRead = true }
        #expect(reader.selectedTitle == "Post 1000")
        await reader.press("X", "G")
        #expect(reader.screen.contains("2500/2500"))
        await reader.press("R")
        #expect(await blogs.readTitles().count == 2500)
    }
}
