import NewsbellHTTP
import NewsbellHackerNewsFeeds
import NewsbellModel
import Testing

@testable import TestSupport

struct ReplyTests {
    enum Search: CaseIterable { case working, down, stalled, refusingTheFilter }

    let clock = ManualClock()
    let site: FakeServices
    let own: Int
    let firstReply: Int

    init() {
        site = FakeServices(clock: clock)
        for number in 1..<70 { site.reply(to: 2, "Earlier \(number)", ["by": "oxbow"]) }
        own = site.reply(to: site.reply(to: 1, "A question"), "My own thought", ["by": "oxbow"])
        firstReply = site.reply(to: own, "An old answer")
        site.reply(to: own, "And I add this", ["by": "oxbow"])
    }

    func pane(user: String = "oxbow", tabs: [Feed] = [.replies], folder: Scratch? = nil) -> TestPane {
        TestPane(site, clock: clock, storeFolder: folder?.path, tabs: tabs) { $0.options[.user] = user }
    }

    func postElsewhere(_ count: Int) {
        for _ in 0..<count { site.reply(to: 3, "Elsewhere", announced: true) }
    }

    @Test func theFirstLoadIsSilentAndShowsWhatEachAnswers() async {
        let pane = await pane().start()
        #expect(pane.ids(.replies) == [firstReply])
        #expect(pane.screen.contains(/Re: My own thought\n.*An old answer\n.*poster.*on Story 1/))
        #expect(pane.snapshot.waitingAlerts.isEmpty)
    }

    @Test func aNamedReplyAlertsWithinAMinuteAndInOnePane() async {
        let folder = Scratch()
        let panes = [pane(tabs: [.news, .replies], folder: folder), pane(tabs: [.news, .replies], folder: folder)]
        panes[0].neighbours = [panes[1]]
        panes[1].neighbours = [panes[0]]
        for pane in panes { await pane.start() }
        let fresh = site.reply(to: 3, "Just written", ["by": "oxbow"], announced: true)
        site.reply(to: fresh, "Well said", announced: true)
        await panes[0].wait(55)
        #expect(panes.map(\.bells).sorted() == [0, 1])
        #expect(panes[0].screen.contains("! poster replied: Well said"))
    }

    @Test(arguments: Search.allCases, [0, 10, 100])
    func anUnnamedReplyIsFoundWithinTenMinutes(search: Search, otherItems: Int) async {
        let pane = await pane().start()
        switch search {
        case .working: break
        case .down: site.fail("search")
        case .stalled: site.state.withLock { $0.indexedUpTo = firstReply }
        case .refusingTheFilter: site.fail("parent_id", status: 400)
        }
        site.reply(to: own, "Unannounced")
        postElsewhere(otherItems)
        await pane.wait(590)
        #expect(pane.snapshot.waitingAlerts.map(\.story.commentStart) == ["Unannounced"])
        #expect(pane.bells == 1)
    }

    @Test(arguments: [0, 8]) func itCostsAtMostFourRequestsAMinute(itemsAMinute: Int) async {
        let pane = await pane().start()
        site.forgetRequests()
        for _ in 0..<60 {
            postElsewhere(itemsAMinute / 2)
            await pane.wait(30)
        }
        #expect(site.requests().count <= 4 * 30)
    }

    @Test func aFirstLoadThatFailsInPartRaisesNoAlertLater() async {
        site.fail("item/\(own).json")
        let pane = await pane().start()
        site.fault = nil
        await pane.wait(60)
        #expect(pane.ids(.replies) == [firstReply])
        #expect(pane.snapshot.waitingAlerts.isEmpty)
    }

    @Test func aProfileOverAMebibyteIsRead() async throws {
        let items = ([own] + (4..<70) + (0..<120_000).map { 40_000_000 - $0 }).map(String.init).joined(separator: ",")
        let app = try Installation()
        app.site.state.withLock { $0.items = site.state.current.items }
        app.site.fail("user/", status: 200, body: #"{"id":"oxbow","submitted":[\#(items)]}"#)
        let output = try await app.newsbell("list", "replies", "--user", "oxbow", "--json").output
        #expect(output.contains(/"title":"Story 1".*"text":"An old answer".*"story":"1"/))
    }

    @Test func aReplyThatIsDeletedLosesItsRow() async {
        let pane = await pane().start()
        site.put(firstReply, ["deleted": true], announced: true)
        await pane.wait(55)
        #expect(pane.ids(.replies).isEmpty)
    }

    @Test func aReplyThatIsFoundAfterALaterOneStillAlerts() async {
        site.put(own, ["kids": [Int]()])
        let pane = await pane().start()
        site.reply(to: 60, "Unannounced")
        site.reply(to: 70, "Later", announced: true)
        await pane.wait(590)
        #expect(pane.snapshot.waitingAlerts.map(\.story.commentStart) == ["Later", "Unannounced"])
    }

    @Test func aWrongNameIsExplained() async {
        #expect(await pane(user: "Oxbow").start().screen.contains("no user “Oxbow”. Case matters"))
    }
}
