import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import Testing

@testable import TestSupport

/// A large discussion, on a service that misbehaves.
struct TroubleTests {
    let thread = OpenDiscussion()
    var site: FakeServices { thread.site }

    func addComments(_ count: Int) {
        site.put(1, ["kids": Array(2..<count + 2), "descendants": count])
        for id in 2..<count + 2 { site.put(id, ["type": "comment", "parent": 1, "text": "c"]) }
    }

    @Test func aRateLimitPausesAThousandComments() async {
        addComments(1000)
        site.limitRate(for: 120, except: "item/1.")
        await thread.open()
        await thread.wait(110)
        #expect(site.requests().count <= 25)
        #expect(thread.latest.failure?.pauseEnd == ManualClock.start.instant + 120)
        site.fault = nil
        await thread.wait(15)
        #expect(thread.latest.loadedCommentCount == 1000)
    }

    @Test(arguments: [(500, ""), (200, "null")]) func aThousandFailingCommentsAreNoFlood(status: Int, body: String)
        async
    {
        addComments(1000)
        site.fault = { $0.url.contains(/item\/(?!1\.)/) ? .init(status: status, body: .init(body.utf8)) : nil }
        await thread.open()
        await thread.wait(120)
        #expect(site.requests().count < 150)
        site.fault = nil
        await thread.wait(60)
        #expect(thread.latest.loadedCommentCount == 1000)
    }

    @Test func repliesThatTheHintsMissAreFoundCheaply() async {
        addComments(800)
        await thread.open()
        site.forgetRequests()
        for number in 1...60 {
            site.reply(to: 1 + number * 13, "reply \(number)", announced: number % 5 != 0)
            site.put(1, ["descendants": 800 + number])
            await thread.wait(10)
        }
        await thread.wait(70)
        #expect(thread.latest.loadedCommentCount == 860)
        #expect(site.requests("item/500.").isEmpty, "a comment that never changed was asked for again")
        #expect(site.requests("maxitem").count <= 12)
    }

    @Test func aCountThatIsTooHighForGoodCostsOneRecheck() async {
        addComments(800)
        site.put(1, ["descendants": 801])
        await thread.open()
        site.forgetRequests()
        for number in 1...20 {
            site.reply(to: 2, "reply", announced: true)
            site.put(1, ["descendants": 801 + number])
            await thread.wait(90)
        }
        #expect(site.requests("item/500.").count == 1)
    }

    @Test func aReplyFromAWholeNightsSleepAgoIsFound() async {
        addComments(5)
        await thread.open()
        await thread.wait(5)
        site.reply(to: 2, "overnight")
        site.put(1, ["descendants": 6])
        site.put(50_000, ["title": "Much later"])
        thread.clock.jump(by: 8 * .hour)
        await thread.wait(35)
        #expect(thread.outline.contains("1 overnight"))
    }

    @Test func anOpenDiscussionStaysLiveWhenTheClockIsSetBack() async {
        await thread.open()
        thread.clock.setWallClock(by: -10 * .minute)
        site.reply(to: 1, "later", announced: true)
        await thread.wait(5)
        #expect(thread.outline == ["0 later"])
    }
}
