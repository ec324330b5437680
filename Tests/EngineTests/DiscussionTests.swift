import NewsbellEngine
import NewsbellModel
import Testing

@testable import TestSupport

struct DiscussionTests {
    let thread = OpenDiscussion()
    var site: FakeServices { thread.site }
    var latest: DiscussionSnapshot { thread.latest }
    var outline: [String] { thread.outline }

    @Test func orderIsRankedAndRemovedCommentsStayOnlyAboveLiveOnes() async {
        let first = site.reply(to: 1, "first")
        let second = site.reply(to: 1, "second")
        site.reply(to: site.reply(to: first, "", ["deleted": true]), "orphan")
        site.reply(to: site.reply(to: second, "rude", ["dead": true]), "ruder", ["dead": true])
        site.put(1, ["kids": [second, first, second]])
        site.put(first + 3, ["kids": [1, first]])
        await thread.open()
        #expect(outline == ["0 second", "0 first", "1 [deleted]", "2 orphan"])
        #expect(latest.rows.map(\.descendants) == [0, 2, 1, 0])
        #expect(latest.isLoaded)
    }

    @Test func loadingOnlyEverAddsBelow() async {
        for thread in 0..<5 { site.reply(to: site.reply(to: site.reply(to: 1, "\(thread)"), "reply"), "deeper") }
        site.state.withLock { $0.delay = { $0.contains("/3.json") ? 1 : 0.05 } }
        await thread.open(keepingHistory: true)
        await thread.wait(3)
        let history = thread.snapshots.current.map { $0.rows.map(\.id) }
        #expect(history.last?.count == 15)
        #expect(zip(history, history.dropFirst()).allSatisfy { $1.starts(with: $0) })
    }

    @Test func aFailedCommentIsAStubThatRetries() async {
        site.reply(to: 1, "flaky")
        site.reply(to: 1, "fine")
        site.fail("item/2")
        await thread.open()
        #expect(outline == ["0 [not loaded: HTTP 500]", "0 fine"])
        site.fault = nil
        await thread.wait(2)
        #expect(outline == ["0 flaky", "0 fine"])
    }

    @Test func repliesAppearMarkedNewHoweverTheyAreHinted() async {
        let first = site.reply(to: 1, "[delayed]")
        await thread.open()
        site.reply(to: first, "hinted", announced: true)
        site.put(site.nextID, ["type": "comment", "parent": 1, "text": "not in kids yet"], announced: true)
        await thread.wait(10)
        #expect(outline == ["0 not in kids yet", "0 [delayed]", "1 hinted"])
        #expect(latest.rows.map(latest.cameAfterFirstVisit) == [true, false, true])

        site.put(first, ["text": "at last"])
        site.reply(to: first + 1, "never hinted")
        site.put(1, ["descendants": 4])
        await thread.wait(90)
        #expect(outline == ["0 not in kids yet", "0 at last", "1 hinted", "2 never hinted"])
    }

    @Test func aVisitedThreadOpensOfflineAndMarksWhatCameSince() async {
        site.reply(to: 1, "old")
        await thread.open()
        site.fail()
        await thread.open()
        #expect(outline == ["0 old"])
        #expect(latest.failure == .status(500))
        site.fault = nil
        site.reply(to: 1, "new")
        await thread.open()
        #expect(latest.rows.map(latest.cameAfterFirstVisit) == [false, true])
    }

    @Test func aMissedReplyIsFoundWhileTheStoryKeepsChanging() async {
        let first = site.reply(to: 1, "first")
        await thread.open()
        site.reply(to: first, "never hinted")
        for score in 1...9 {
            site.put(1, ["descendants": 2, "score": score])
            await thread.wait(10)
        }
        #expect(outline == ["0 first", "1 never hinted"])
    }

    @Test func aVisitThatFailedMakesNothingNew() async {
        site.reply(to: site.reply(to: 1, "first"), "second")
        site.fail("item/2")
        for _ in 0..<2 { await thread.open() }
        site.fault = nil
        await thread.wait(5)
        #expect(latest.rows.map(latest.cameAfterFirstVisit) == [false, false])
    }

    @Test func loadingEndsThoughManyCommentsKeepFailingSlowly() async {
        for number in 0..<60 { site.reply(to: 1, "\(number)") }
        site.fault = { $0.url.contains("item/1.") ? nil : .init(status: 404) }
        site.state.withLock { $0.delay = { $0.contains("item/1.") ? 0 : 30 } }
        await thread.open()
        await thread.wait(20)
        #expect(latest.isSlow)
        await thread.wait(80)
        #expect(latest.isLoaded)
        #expect(latest.commentFailures.count == 60)
    }

    @Test func aPollHasItsOptionsAndAnUnknownIDItsMessage() async {
        site.put(2, ["type": "pollopt", "text": "Yes", "score": 7])
        site.put(1, ["type": "poll", "parts": [2]])
        await thread.open()
        #expect(latest.pollOptions.map(\.votes) == [7])
        await thread.open(99)
        #expect(latest.failure == .refused(advice: "Hacker News has no item 99; check the id"))
    }

    @Test func aThreadPastTheLimitIsCutShort() async {
        site.put(1, ["kids": Array(2..<30_000)])
        site.state.withLock { $0.delay = { $0.contains("item/1.") ? 0 : 1 } }
        await thread.open()
        #expect(latest.isCutShort)
        #expect(site.requests("item/").count < 50)
    }

    @Test func fiveThousandCommentsFiveHundredDeepLoadWhole() async {
        site.put(1, ["kids": (0..<10).map { 2 + 500 * $0 }])
        for id in 2..<5002 {
            site.put(id, ["type": "comment", "text": "c", "kids": (id - 1) % 500 == 0 ? [Int]() : [id + 1]])
        }
        await thread.open()
        #expect(latest.rows.map(\.id.number) == Array(2..<5002))
        #expect(latest.rows.last?.depth == 499)
    }
}
