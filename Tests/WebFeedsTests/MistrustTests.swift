import Foundation
import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText
import NewsbellWebFeeds
import Testing

@testable import TestSupport

/// Servers that say wrong things, ask for pauses, or send very much.
struct MistrustTests {
    let blogs = Blogs(Blogs.tides)

    func redirectOnce() async {
        blogs.publish(Blogs.bench, [.numbered(1)])
        blogs.site.fault = { request in
            var response = HTTPResponse(status: 301)
            response.redirectTarget = Blogs.bench
            return request.url == Blogs.tides ? response : nil
        }
        await blogs.poll()
        blogs.site.fault = nil
        blogs.site.forgetRequests()
    }

    @Test(arguments: [404, 410]) func aMoveWhoseTargetFailsIsTakenBack(status: Int) async {
        await redirectOnce()
        blogs.site.publish(Blogs.bench, Data(), status: status)
        await blogs.load([.numbered(2)])
        #expect(await blogs.poll().problems.isEmpty)
        #expect(await blogs.titles() == ["Post 2", "Post 1"])
        #expect(blogs.site.requests().map(\.url) == [Blogs.bench, Blogs.tides, Blogs.tides])
    }

    @Test func aMoveIsCheckedDailyAndKeptIfTheOldAddressIsDead() async {
        await redirectOnce()
        blogs.site.publish(Blogs.tides, Data(), status: 404)
        await blogs.wait(minutes: 25 * 60)
        #expect(await blogs.poll().problems.isEmpty)
        await blogs.poll()
        #expect(blogs.site.requests().map(\.url) == [Blogs.tides, Blogs.bench, Blogs.bench])
    }

    @Test func aValidatorThatNeverChangesHidesNothingForMoreThanADay() async {
        blogs.publish(Blogs.tides, [.numbered(1)], headers: ["ETag": "stuck"])
        await blogs.poll()
        blogs.publish(Blogs.tides, [.numbered(2)], headers: ["ETag": "stuck"])
        blogs.site.fault = { $0.headers["If-None-Match"] == nil ? nil : HTTPResponse(status: 304) }
        await blogs.wait(minutes: 23 * 60)
        await blogs.poll()
        #expect(await blogs.titles() == ["Post 1"])
        await blogs.wait(minutes: 2 * 60)
        await blogs.poll()
        #expect(await blogs.titles() == ["Post 2", "Post 1"])
    }

    @Test func feedsThatAPauseHeldBackAreAskedForWhenItEnds() async {
        let feeds = (1...8).map { Blogs.tides + String($0) }
        blogs.configuration.options[all: .subscribe] = feeds
        for (number, feed) in zip(1..., feeds) { blogs.publish(feed, [.numbered(number)]) }
        blogs.site.limitRate(for: 20)
        let refused = await blogs.poll(.onScreen)
        #expect(refused.nextPoll == blogs.clock.now.instant + 20)
        #expect(await blogs.library.feedRecords().values.allSatisfy { $0.checkedAt == nil })
        blogs.site.fault = nil
        await blogs.wait(minutes: 0.5)
        await blogs.poll(.onScreen)
        #expect(await blogs.titles().count == 8)
    }

    @Test func onlyTwoLargeFeedsAreFetchedAtOnce() async {
        let feeds = (1...6).map { "https://large\($0).example/feed" }
        blogs.configuration.options[all: .subscribe] = feeds
        for (number, feed) in zip(1..., feeds) { blogs.publish(feed, [.numbered(number)]) }
        blogs.site.fault = { request throws(HTTPError) in
            guard request.sizeLimit > 2 << 20 else { throw .tooLarge(limit: request.sizeLimit) }
            return nil
        }
        blogs.site.state.withLock { $0.delay = { _ in 10 } }
        let reader = Task { [directory = blogs.directory, configuration = blogs.configuration] in
            await directory.wholePoll(PollRequest(feed: Feed(.web), urgency: .oneOff, configuration: configuration))
        }
        defer { reader.cancel() }
        for total in [8, 10, 12] {
            #expect(await eventually { blogs.site.requests().count == total })
            await blogs.wait(minutes: 0.2)
        }
    }
}
