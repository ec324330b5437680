import NewsbellEngine
import NewsbellLibrary
import NewsbellModel
import NewsbellScreens
import NewsbellWebFeeds
import NewsbellWidgets
import Testing

@testable import TestSupport

struct ReadingFlowTests {
    let blogs = Blogs(Blogs.tides)

    init() async {
        let posts = (1...200).map { Blogs.Post.numbered($0) }
        await blogs.load(posts.map { Blogs.Post(title: $0.title, guid: $0.guid, date: $0.date, text: "Words") })
    }

    func openTitle(in pane: TestPane) -> String? {
        pane.screen.firstMatch(of: /\n +(Post \d+) *\n/).map { String($0.1) }
    }

    @Test(arguments: [false, true]) func steppingGoesBothWaysAndPastThePage(hidesRead: Bool) async {
        let pane = await blogs.reader { $0.hidesRead = hidesRead }
        await pane.press(" ", "<")
        #expect(pane.screen.contains("This is the first story"))
        await pane.press(">", ">", "<", "<")
        #expect(openTitle(in: pane) == "Post 200")
        for _ in 0..<130 { await pane.press(">") }
        #expect(openTitle(in: pane) == "Post 70")
        await pane.press("q")
        #expect(pane.selectedTitle == "Post 70")
        #expect(pane.screen.contains("69 unread"))
    }

    @Test func spaceAtTheEndGoesToTheNextUnread() async {
        let pane = await blogs.reader()
        await pane.press(.down, "u", .up, " ")
        await pane.runLoads()
        await pane.press(" ")
        #expect(pane.selectedTitle == "Post 198")
    }

    @Test func withHideReadTheRowJustReadStaysUnderTheCursor() async {
        let pane = await blogs.reader { $0.hidesRead = true }
        await pane.press("u")
        #expect(pane.selectedTitle == "Post 200")
        await pane.press(.down)
        #expect(!pane.screen.contains("Post 200"))
    }

    @Test func oldestFirstStartsAtTheOldestUnread() async throws {
        let query = try #require(blogs.configuration.query(for: Feed(.web)))
        #expect(await blogs.library.markRead(query, before: 1_700_000_000 + 150 * 60) == .success(149))
        let pane = await blogs.reader { $0.entryOrder = .oldest }
        #expect(pane.selectedTitle == "Post 150")
        await pane.press(.down)
        #expect(pane.selectedTitle == "Post 151")
    }

    @Test func anEntryThatIsReadIsNoLongerUnseen() async {
        let pane = await blogs.reader(tabs: [.news, Feed(.web)])
        await blogs.load([.numbered(201)])
        await pane.catchUp()
        #expect(pane.snapshot[Feed(.web)].unseenCount == 1)
        await blogs.library.mark(blogs.stories().prefix(1).flatMap { $0.reading(at: 0) })
        await blogs.library.flush()
        await pane.catchUp()
        #expect(pane.snapshot[Feed(.web)].unseenCount == 0)
    }

    @Test func aDiscussionStepsToTheNextDiscussion() async {
        let pane = await TestPane().start()
        await pane.press("c", ">")
        #expect(pane.screen.hasPrefix(" Story 2"))
        #expect(pane.readIDs == [.item(3), .item(2)])
    }
}
