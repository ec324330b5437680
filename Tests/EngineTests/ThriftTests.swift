import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import Testing

@testable import TestSupport

struct ThriftTests {
    let thread = OpenDiscussion()
    let comments: [Int]

    /// A thread whose comments are too old to be edited.
    init() {
        let site = thread.site
        comments = (1...300).map { site.reply(to: 1, "Comment \($0)", ["time": Sample.now - 86_400]) }
        site.put(1, ["descendants": 300])
    }

    @Test func aNamedReplyShowsAtOnceAndAQuietMinuteIsCheap() async {
        thread.site.state.withLock { $0.allowsStreams = true }
        await thread.open(1, DiscussionOpening(usesStream: true))
        await thread.wait(1)
        let reply = thread.site.reply(to: comments[7], "Streamed")
        thread.site.emit("put", data: #"{"path":"/","data":{"items":[\#(reply),\#(comments[7])]}}"#)
        let isShown = await eventually {
            await thread.wait(0)
            return thread.outline.contains("1 Streamed")
        }
        #expect(isShown)
        thread.site.forgetRequests()
        await thread.wait(40)
        #expect(thread.site.requests().count <= 3)
    }

    @Test func anUnchangedThreadIsAskedOnlyForWhatWillBeOnScreen() async {
        await thread.open()
        thread.site.forgetRequests()
        await thread.open(1, DiscussionOpening(comment: .number(comments[200])))
        let asked = thread.site.requests("item/").compactMap {
            $0.url.firstMatch(of: /(\d+)\.json/).flatMap { Int($0.1) }
        }
        #expect(Set(asked) == Set([1] + comments[190..<230]))
        #expect(thread.latest.isLoaded)
    }

    @Test(arguments: [(290, 100), (40, 310)]) func aReplyThatCameMeanwhileIsFound(parent: Int, mostRequests: Int) async
    {
        await thread.open()
        thread.site.reply(to: comments[parent], "Meanwhile")
        thread.site.put(1, ["descendants": 301])
        thread.site.forgetRequests()
        await thread.open()
        #expect(thread.outline.contains("1 Meanwhile"))
        #expect(thread.site.requests().count <= mostRequests)
    }

    @Test func aRemovalAndAnEditAreFound() async {
        let young = thread.site.reply(to: comments[250], "Yuong")
        thread.site.put(1, ["descendants": 301])
        await thread.open()
        thread.site.put(young, ["text": "Young"])
        thread.site.put(comments[100], ["deleted": true])
        thread.site.put(1, ["descendants": 300])
        await thread.open()
        #expect(thread.outline.contains("1 Young"))
        #expect(!thread.outline.contains("0 Comment 101"))
    }

    @Test func aLookWhileOfflineDoesNotCountAsACheck() async {
        await thread.open()
        await thread.open(999)
        thread.site.put(comments[100], ["deleted": true])
        thread.site.reply(to: comments[150], "Hidden by the removal")
        thread.clock.jump(by: 2 * .day)
        thread.site.fail("item/1.json")
        await thread.open()
        thread.site.fault = nil
        await thread.open()
        #expect(thread.outline.contains("1 Hidden by the removal"))
    }

    @Test func commentsThatWereFetchedAheadAreNotAskedForTwice() async {
        var story = Story.item(1)
        story.replies = comments.map(PostID.number)
        await thread.ahead.fetch(for: story)
        #expect(thread.site.requests().count == 4)
        await thread.open()
        #expect(thread.site.requests("item/\(comments[0]).json").count == 1)
        #expect(thread.outline.first == "0 Comment 1")
    }
}
