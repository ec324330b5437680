import Foundation
import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText
import NewsbellWebFeeds
import Testing

@testable import TestSupport

struct PollingTests {
    typealias Post = Blogs.Post
    static let one = Post(title: "One", guid: "1", link: "https://tides.example/1")

    @Test(arguments: [
        (Post(title: "One", guid: "new", link: "https://tides.example/1?utm_source=feed"), ["One"]),
        (Post(title: "One", guid: "new", link: "https://tides.example/1", date: "2026-03-05T14:02:00Z"), ["One"]),
        (
            Post(title: "One", guid: "2", link: "https://tides.example/1", date: "2026-03-05T14:02:00Z", text: "Again"),
            ["One", "One"]
        ),
        (Post(title: "One, edited", guid: "1", link: "https://tides.example/1"), ["One, edited"]),
        (Post(title: "One", guid: "1", link: "https://moved.example/1"), ["One"]),
        (Post(title: "Two", guid: "1", link: "https://tides.example/2"), ["Two", "One"]),
        (Post(title: "Two", guid: "2", link: "https://tides.example/1"), ["Two", "One"]),
    ])
    func linkAndTitleTellWhatIsNew(replacement: Post, titles: [String]) async {
        let blogs = Blogs(Blogs.tides)
        blogs.publish(Blogs.tides, [Self.one])
        await blogs.poll()
        let first = await blogs.stories()
        await blogs.load([replacement])
        #expect(await blogs.titles() == titles)
        #expect(await blogs.stories().last?.id == first.first?.id)
    }

    @Test func aDateInTheFutureIsTheTimeOfFirstSightForGood() async {
        let blogs = Blogs(Blogs.tides)
        blogs.publish(Blogs.tides, [Post(title: "Soon", guid: "1", date: "2099-01-01")])
        await blogs.poll()
        await blogs.wait(minutes: 5)
        blogs.publish(Blogs.tides, [Post(title: "Soon!", guid: "1", date: "2099-01-01"), Post(title: "Later")])
        await blogs.poll()
        let stories = await blogs.stories()
        #expect(stories.map(\.title) == ["Later", "Soon!"])
        #expect(stories.map(\.time) == [Sample.now + 300, Sample.now])
    }

    @Test func groupsAreMergedAndALinkShowsOnce() async {
        let blogs = Blogs(Blogs.tides + " Sea", Blogs.bench)
        blogs.publish(Blogs.tides, [Self.one])
        await blogs.poll()
        blogs.publish(Blogs.bench, [Post(title: "Copy", link: "http://www.tides.example/1/"), Post(title: "Own")])
        await blogs.poll()
        #expect(await blogs.titles() == ["Own", "One"])
        #expect(await blogs.titles(in: Feed(.web, argument: "sea")) == ["One"])
    }

    @Test func pollsAreConditionalAndSharedBetweenPanes() async {
        let blogs = Blogs(Blogs.tides)
        let otherPane = blogs.otherProcess
        blogs.publish(Blogs.tides, [Self.one], headers: ["ETag": "W/\"a\"", "Last-Modified": "then"])
        await blogs.poll(.onScreen)
        await blogs.wait(minutes: 29)
        await blogs.poll(.onScreen, by: otherPane)
        #expect(blogs.site.requests().count == 1)

        blogs.site.publish(Blogs.tides, Data(), status: 304, headers: ["ETag": "b"])
        await blogs.wait(minutes: 6)
        await blogs.poll(.onScreen, by: otherPane)
        await blogs.poll(.oneOff)
        #expect(blogs.site.requests().map { $0.headers["If-None-Match"] } == [nil, "W/\"a\"", "b"])
        #expect(blogs.site.requests().last?.headers["If-Modified-Since"] == "then")
    }

    @Test(arguments: [(200, ["Cache-Control": "max-age=999999999"], 5...7), (500, [:], 6...6), (410, [:], 1...1)])
    func aDayOfPolls(status: Int, headers: [String: String], count: ClosedRange<Int>) async {
        let blogs = Blogs(Blogs.tides)
        blogs.site.publish(Blogs.tides, Data("<rss/>".utf8), status: status, headers: headers)
        for _ in 0..<24 * 12 {
            await blogs.poll(.onScreen)
            await blogs.wait(minutes: 5)
        }
        #expect(count.contains(blogs.site.requests().count), "\(blogs.site.requests().count)")
    }

    @Test func aPauseHoldsForTheWholeHostAndForOtherRuns() async {
        let blogs = Blogs(Blogs.tides)
        blogs.site.limitRate(for: 7200)
        await blogs.poll()
        await blogs.wait(minutes: 100)
        blogs.configuration.options[all: .subscribe].append(Blogs.tides + "2")
        let poll = await blogs.poll(
            .oneOff, by: blogs.otherProcess)
        #expect(blogs.site.requests().count == 1)
        #expect(poll.problems.count == 2)
    }

    @Test func aFailingFeedIsNamedAndKeepsItsEntries() async {
        let blogs = Blogs(Blogs.tides, Blogs.bench)
        blogs.publish(Blogs.tides, [Self.one])
        blogs.publish(Blogs.bench, [])
        await blogs.poll()
        blogs.site.publish(Blogs.tides, Data("<html>Sign in</html>".utf8))
        let poll = await blogs.poll()
        #expect(await blogs.titles() == ["One"])
        #expect(poll.failure == nil)
        #expect(poll.problems.summary.hasPrefix("Blog: it is a web page and not a feed"))
    }

    @Test(arguments: [
        (301, true, Blogs.bench), (308, true, Blogs.bench), (302, true, Blogs.tides), (301, false, Blogs.tides),
    ])
    func onlyAPermanentMoveToAFeedIsNoted(status: Int, isFeed: Bool, askedNext: String) async {
        let blogs = Blogs("https://name:secret@tides.example/feed")
        if isFeed { blogs.publish(Blogs.bench, [Self.one]) }
        blogs.site.fault = { request in
            var response = HTTPResponse(status: status)
            response.redirectTarget = "https://name:secret@bench.example/feed"
            return request.url.contains("tides") ? response : nil
        }
        await blogs.poll()
        #expect(blogs.site.requests().map(\.url) == ["https://name:secret@tides.example/feed", Blogs.bench])
        blogs.site.forgetRequests()
        await blogs.poll()
        #expect(blogs.site.requests().first?.url.withoutPassword == askedNext)
    }

    @Test func aLinksDiscussionIsFoundByItsAddress() async throws {
        let blogs = Blogs()
        let hits = [
            (7, "https://tides.example/1/more", 90), (8, "http://tides.example/1", 2),
            (9, "https://tides.example/1?ref=hn", 5),
        ]
        let body = hits.map { #"{"objectID":"\#($0)","title":"T","url":"\#($1)","num_comments":\#($2)}"# }.joined(
            separator: ",")
        blogs.site.fail("search", status: 200, body: #"{"hits":[\#(body)]}"#)
        #expect(
            try await blogs.directory.discussion(ofLink: "https://www.tides.example/%31/?utm_medium=rss#feed").get().id
                == .item(9))
        #expect(
            await blogs.directory.discussion(ofLink: "https://tides.example/2")
                == .failure(.refused(advice: "Hacker News has no discussion of this link")))
    }
}
