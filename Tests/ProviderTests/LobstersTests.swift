import NewsbellApp
import NewsbellEngine
import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import Testing

@testable import NewsbellLobsters
@testable import TestSupport

struct LobstersTests {
    let clock = ManualClock()
    let site: FakeServices
    let lobsters: FakeLobsters
    let front = Feed.named("lobsters")

    init() {
        site = FakeServices(clock: clock)
        lobsters = FakeLobsters(site, clock: clock)
        lobsters.post("A shell in one page", url: "http://www.example.com/2/?utm_source=x", tags: ["unix", "c++"])
    }

    @Test func nothingIsSentUnasked() async {
        await TestPane(site, clock: clock).start().wait(600)
        #expect(lobsters.times.isEmpty)
    }

    @Test func aTabShowsTagsAndRingsForARuleOnOne() async {
        let pane = await TestPane(site, clock: clock, tabs: [front]) { $0.alerts = rules("tag:zig") }.start()
        #expect(pane.screen.contains("7 points · oxbow"))
        #expect(pane.screen.contains("unix, c++"))

        lobsters.post("Plain")
        lobsters.post("Tagged", tags: ["Zig"])
        await pane.wait(61)
        #expect(pane.snapshot[front].rows.count == 3)
        #expect(pane.bells == 1)
        #expect(pane.snapshot.waitingAlerts.map(\.story.title) == ["Tagged"])
    }

    @Test(arguments: [
        ("lobsters", "hottest.json"), ("lobsters:Newest", "newest.json"), ("lobsters:zig+c", "t/c,zig.json"),
        ("lobsters:c+++go", "t/c++,go.json"), ("lobsters:../a?b", "t/%2E%2E%2Fa%3Fb.json"),
    ])
    func aNameGivesItsPath(name: String, path: String) {
        #expect(LobstersList(argument: Feed.named(name).argument).path == path)
    }

    @Test func anUnknownTagIsNamed() async {
        #expect(
            await TestPane(site, clock: clock, tabs: [.named("lobsters:nosuch")]).start().screen.contains(
                "no tag nosuch"))
    }

    @Test func threePanesAskOnceAMinuteAndForNoStory() async {
        let scratch = Scratch()
        var panes: [TestPane] = []
        for _ in 0..<3 {
            let pane = TestPane(site, clock: clock, storeFolder: scratch.path, tabs: [front])
            pane.neighbours = panes
            panes.append(pane)
            await pane.start().wait(7)
        }
        await panes[2].wait(600)
        #expect((9...11).contains(lobsters.times.count))
        #expect(zip(lobsters.times.dropFirst(), lobsters.times).allSatisfy { $0 - $1 >= 60 })
    }

    @Test(arguments: [RequestLimits.Share.list, .discussion, .background, .preview])
    func noAmountOfAskingMeetsTheSitesLimits(share: RequestLimits.Share) {
        var times: [Timestamp] = [0]
        while let last = times.last, last < 2 * .hour {
            times.append(max(last, RequestLimits.earliestRequest(after: times, share: share)))
        }
        for (window, limit) in [(1.0, 4), (60, 30), (600, 100), (3600, 400)] {
            #expect(zip(times.dropFirst(limit), times).allSatisfy { $0 - $1 > window })
        }
    }

    @Test func a429PausesEveryPaneUntilItsReset() async {
        let scratch = Scratch()
        let reset = String(Int(clock.now.wallTime) + 500)
        site.fault = { _ in HTTPResponse(status: 429, headers: HTTPHeaders(["RateLimit-Reset": reset])) }
        let first = await TestPane(site, clock: clock, storeFolder: scratch.path, tabs: [front]).start()
        lobsters.restore()
        let second = TestPane(site, clock: clock, storeFolder: scratch.path, tabs: [.named("lobsters:newest")])
        second.neighbours = [first]

        await second.start().wait(490)
        #expect(lobsters.times.count == 1)
        #expect(second.screen.contains("paused until"))
        await second.wait(70)
        #expect(first.screen.contains("A shell"))
        #expect(second.screen.contains("A shell"))
    }

    @Test func aLinkOnBothSitesSaysSoAndIsReadOnce() async {
        let pane = await TestPane(site, clock: clock, tabs: [.top, front]).start()
        #expect(pane.screen.contains("also on Lobsters"))
        await pane.press(.right, "u")
        #expect(pane.screen.contains("also on Hacker News"))
        #expect(pane.readIDs.contains(.item(2)))
    }

    @Test(arguments: [true, false]) func aFollowedStoryAlertsOnNewComments(isStillListed: Bool) async {
        let pane = await TestPane(site, clock: clock, tabs: [front, .saved]).start()
        await pane.press("f")
        if !isStillListed { await pane.press("-") }
        lobsters.reply("aa", on: "s0", "<p>Late</p>")
        await pane.wait(400)
        #expect(pane.snapshot.waitingAlerts.map(\.story.tags) == [["unix", "c++"]])
    }

    @Test func aDiscussionKeepsRepliesOfRemovedCommentsAndMarksNewOnes() async throws {
        lobsters.reply("999999", on: "s0", "<p>Hidden</p>", ["is_moderated": true])
        lobsters.reply(
            "aa", on: "s0", #"<p>Hello <a href="/~oxbow">oxbow</a> <code>href="/x"</code></p>"#,
            ["parent_comment": "999999"])
        lobsters.reply("bb", on: "s0", "", ["is_deleted": true])
        lobsters.reply("cc", on: "s0", "<p>Stray</p>", ["parent_comment": "gone"])
        let services = TestServices(site, clock: clock)
        let latest = Locked<DiscussionSnapshot?>(nil)
        let model = DiscussionViewModel(
            id: StoryID(service: .lobsters, key: "s0"),
            source: try #require(services.directory.discussions(of: .lobsters)),
            store: Library(), clock: clock
        ) { snapshot in latest.withLock { $0 = snapshot } }
        func wait(_ seconds: Seconds) async {
            await clock.advance(by: seconds) { await clock.settle(parked: { 0 }) { await model.taskCount } }
        }

        await model.start(DiscussionOpening())
        await wait(10)
        let outline = latest.current?.rows.map { "\($0.depth) \($0.comment?.text.plainText ?? $0.stub ?? "")" }
        #expect(outline == ["0 [moderated]", "1 Hello oxbow (https://lobste.rs/~oxbow) href=\"/x\"", "0 Stray"])

        lobsters.reply("123", on: "s0", "<p>New</p>")
        await wait(175)
        let last = try #require(latest.current)
        #expect(last.rows.filter(last.cameAfterFirstVisit).map(\.id) == [.name("123")])
        #expect(lobsters.times.count == 4)
    }

    @Test func idsAndAddressesNameStories() {
        let catalog = FeedCatalog.installed
        let id = StoryID(service: .lobsters, key: "ab12cd")
        #expect(catalog.name(of: id) == "lobsters:ab12cd")
        #expect(catalog.post(named: "lobsters:ab12cd")?.id == id)
        #expect(
            catalog.post(named: "https://lobste.rs/s/ab12cd/a_title#c_007") == PostReference(id, comment: .name("007")))
        #expect(catalog.post(named: "lobsters:../x") == nil)
        #expect(!catalog.ids(withKey: "ab12cd").contains(id))
    }

    @Test func aCommentsShortLinkLeadsIntoItsDiscussion() async throws {
        lobsters.reply("007", on: "s0", "<p>Pipes came first.</p>")
        let directory = TestServices(site, clock: clock).directory
        let post = try #require(directory.catalog.post(atAddress: "https://lobste.rs/c/007"))
        let link = try await directory.discussion(holding: post).get()
        #expect(link.id == StoryID(service: .lobsters, key: "s0"))
        #expect(link.comment == .name("007"))

        let unknown = try #require(directory.catalog.post(atAddress: "https://lobste.rs/c/s0"))
        #expect(
            await directory.discussion(holding: unknown) == .failure(.refused(advice: "Lobsters has no comment s0")))
    }

    @Test func previewsLeaveRoomForADiscussionThatIsOpened() async throws {
        let services = TestServices(site, clock: clock)
        let source = try #require(services.directory.discussions(of: .lobsters) as? any WholeThreadSource)
        var failures: [Failure?] = []
        for _ in 0..<30 {
            failures.append(await source.thread(PostID(lobsters.post("A story")), urgency: .background).failure)
            clock.jump(by: 1)
        }
        #expect(failures.count { $0 == nil } == 15 && failures.last??.pauseEnd == ManualClock.start.instant + 60)
        #expect(await source.thread(.name("s0"), urgency: .onScreen).failure == nil)
    }
}
