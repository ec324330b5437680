import Foundation
import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellNewsAPI
import NewsbellPlatform
import NewsbellProviderKit
import Testing

@testable import TestSupport

struct NewsAPITests {
    static func article(_ title: String, hoursOld: Double = 1) -> FakeServices.Fields {
        [
            "title": title, "url": "https://gazette.example/\(title)", "source": ["name": "The Gazette"],
            "publishedAt": Date(timeIntervalSince1970: ManualClock.startTime - hoursOld * .hour).ISO8601Format(),
        ]
    }

    func makePane(
        _ tabs: [Feed], key: String? = "secret-key", storeFolder: String? = nil,
        recency: NewsPreferences.Recency = .week
    ) -> TestPane {
        let pane = TestPane(storeFolder: storeFolder, key: key, tabs: tabs) { $0.options[.recency] = recency.rawValue }
        pane.site.state.withLock {
            $0.articles = [
                "general": [Self.article("Both"), Self.article("Ferry")],
                "technology": [Self.article("Both"), Self.article("Chip")],
                "science": [Self.article("Comet", hoursOld: 30)], "everything": [Self.article("Found")],
            ]
        }
        return pane
    }

    @Test func articlesAreReadOneAtATime() {
        let stories = NewsReply.articles(
            in: """
                {"articles":[null,7,{"url":"https://a.example/0","title":null},{"url":"https://removed.com","title":"[Removed]"},
                {"url":"https://a.example/1","title":"One - two - The Gazette","source":{"name":"The Gazette"},"author":"https://a.example/me",
                 "publishedAt":"2026-03-05T14:02:00Z","description":"<b>Bold</b> &amp; plain","content":"Start\\r\\nof it… [+12 chars]"},
                {"url":"https://a.example/1","title":"Again"},
                {"url":"https://a.example/2","title":"A - B","source":null,"publishedAt":"2026-03-05T14:02:00.1234567+00:00"},
                {"url":"https://a.example/3","title":"C","publishedAt":"2026-03-05T15:32:00.123456+01:30"},
                {"url":"https://a.example/4","title":"D","publishedAt":"soon"}]}
                """)
        #expect(stories.map(\.title) == ["One - two", "A - B", "C", "D"])
        #expect(stories.map(\.time) == [1_772_719_320, 1_772_719_320, 1_772_719_320, nil])
        #expect(stories[0].author == nil)
        #expect(stories[0].text?.plainText == "Bold & plain\n\nStart of it…")
    }

    @Test(arguments: [
        ("Ferry - Gazette - The Gazette", "Ferry"), ("Ferry - gazette.example", "Ferry"),
        ("Ferry - Gaz", "Ferry - Gaz"),
        ("Ferry - mayor sues The Gazette", "Ferry - mayor sues The Gazette"),
    ])
    func onlyThePublishersOwnNameIsCutFromATitle(title: String, shown: String) {
        let body = #"{"articles":[{"url":"https://a.example","source":{"name":"The Gazette"},"title":"\#(title)"}]}"#
        #expect(NewsReply.articles(in: body).map(\.title) == [shown])
    }

    @Test func aMendedKeyIsTriedAtOnce() async {
        let folder = Scratch()
        let pane = makePane([.digest], storeFolder: folder.path)
        pane.site.fail("v2", status: 401, body: #"{"code":"apiKeyInvalid"}"#)
        await pane.start().wait(5)
        await pane.stop()
        pane.site.fault = nil
        let mended = await TestPane(
            pane.site, clock: pane.clock, storeFolder: folder.path, key: "other", tabs: [.digest]
        )
        .start()
        #expect(mended.snapshot[.digest].rows.count == 4)
    }

    @Test func aSecondPaneTakesTheReplyThatTheFirstIsWaitingFor() async {
        let folder = Scratch()
        let first = makePane([.headlines(nil)], storeFolder: folder.path)
        first.site.state.withLock { $0.delay = { _ in 3 } }
        await first.start()
        let second = TestPane(first.site, clock: first.clock, storeFolder: folder.path, tabs: [.headlines(nil)])
        second.neighbours = [first]
        await second.start().wait(5)
        #expect(second.screen.contains("Ferry"))
        #expect(first.site.requests("v2").count == 1)
    }

    @Test func anOutageCostsLittleEvenWithRHeldAndEndsByItself() async {
        let pane = makePane([.digest])
        pane.site.fail("v2")
        await pane.start()
        for _ in 0..<10 {
            await pane.press("r")
            await pane.wait(1)
        }
        #expect(pane.site.requests("v2").count == 9)
        await pane.wait(30 * .minute)
        pane.site.fault = nil
        await pane.wait(15 * .minute)
        #expect(pane.screen.contains("Ferry"))
        #expect(pane.site.requests("v2").count == 18)
    }

    @Test func anotherCountrysHeadlinesDoNotOutlastAFailure() async {
        let pane = await makePane([.headlines(nil)]).start()
        pane.site.fail("v2")
        await pane.press("P", "G", .up, .right, .enter)
        #expect(!pane.screen.contains("Ferry"))
        #expect(pane.screen.contains("HTTP 500"))
    }

    @Test func theDigestHasSectionsAndEachArticleOnce() async {
        let pane = await makePane([.digest, .headlines(nil)], recency: .today).start()
        #expect(pane.snapshot[.digest].sections.map(\.ids.count) == [2, 1, 0])
        #expect(pane.screen.contains(/Nothing from the last 24 hours, as NewsAPI.s free plan delays/))
        #expect(pane.screen.contains("47 requests left"))
        #expect(!pane.screen.contains("live"))
    }

    @Test func aFailingSectionIsRetriedTwiceAndSparesTheRest() async {
        let pane = makePane([.digest])
        pane.site.fail("technology")
        await pane.start()
        #expect(pane.site.requests("technology").count == 3)
        #expect(pane.screen.contains("HTTP 500"))
        #expect(pane.screen.contains("Ferry"))
        #expect(pane.screen.contains("45 requests left"))
        pane.site.fault = nil
        await pane.wait(11 * .minute)
        #expect(pane.screen.contains("Chip"))
        #expect(pane.snapshot[.digest].unseen.isEmpty)
    }

    @Test func withoutAKeyNothingIsSent() async {
        let pane = await makePane([.headlines(nil)], key: nil).start()
        #expect(pane.screen.contains("newsapi.org/register"))
        #expect(pane.screen.contains("NEWSAPI_KEY"))
        #expect(pane.site.requests("v2").isEmpty)
    }

    @Test func aBadKeyStopsRequestsUntilItChangesAndIsNeverStored() async {
        let folder = Scratch()
        let pane = makePane([.headlines(nil)], storeFolder: folder.path)
        pane.site.fail(
            "v2", status: 401, body: #"{"status":"error","code":"apiKeyInvalid","message":"secret-key is wrong"}"#)
        await pane.start().wait(.day)
        await pane.stop()
        await TestPane(pane.site, clock: pane.clock, storeFolder: folder.path, tabs: [.digest]).start().stop()
        let requests = pane.site.requests("v2")
        #expect(requests.count == 1)
        #expect(pane.screen.contains("check NEWSAPI_KEY"))
        #expect(
            requests.allSatisfy {
                $0.headers["X-Api-Key"] == "secret-key" && !$0.url.contains("secret") && !$0.followsRedirects
            })
        #expect(!(folder.read("newsbell.db") + folder.read("cache.db")).contains("secret-key"))
        pane.site.fault = nil
        let mended = await TestPane(
            pane.site, clock: pane.clock, storeFolder: folder.path, key: "other", tabs: [.headlines(nil)]
        ).start()
        #expect(mended.screen.contains("Ferry"))
    }

    @Test func aRateLimitPausesRequestsOverTheLastGoodList() async {
        let pane = await makePane([.headlines(nil)]).start()
        pane.site.fail("v2", status: 429, body: #"{"status":"error","code":"rateLimited"}"#)
        await pane.wait(11 * .hour)
        #expect(pane.site.requests("v2").count == 2)
        #expect(pane.screen.contains("Ferry"))
        #expect(pane.screen.contains("limit is reached"))
        pane.site.fault = nil
        await pane.wait(2 * .hour)
        #expect(pane.snapshot[.headlines(nil)].health == .current)
    }

    @Test func aSearchWaitsForAPauseAndIsNotSentTwice() async {
        let pane = await makePane([.headlines(nil)]).start()
        for (text, pause) in [("/mo", 5), ("o", 0.5), ("n", 0.7), ("s", 0.1)] {
            await pane.type(text)
            await pane.wait(pause)
        }
        await pane.press(.backspace, .enter, .escape)
        await pane.type("/moon")
        await pane.press(.enter)
        #expect(pane.site.requests("everything").map { $0.url.contains("q=moon&") } == [true])
        #expect(pane.screen.contains("Found"))
    }

    @Test func anEmptyCountryIsExplained() async {
        let pane = await TestPane(tabs: [.headlines(nil)]) { $0.options[.country] = "de" }.start()
        #expect(pane.screen.contains("only for us"))
        #expect(pane.screen.contains("--country de"))
        await pane.press("S")
        await pane.runLoads()
        #expect(pane.screen.contains("none in de"))
        #expect(pane.screen.contains("The Gazette"))
    }

    @Test func twoReadersWithRestartsKeepToTheBudget() async {
        let folder = Scratch()
        let clock = ManualClock()
        let site = FakeServices(clock: clock)
        for round in 0..<8 {
            let first = await TestPane(site, clock: clock, storeFolder: folder.path, tabs: [.headlines(nil), .digest])
                .start()
            let second = TestPane(
                site, clock: clock, storeFolder: folder.path, tabs: [.headlines(.sports), .source("gazette")])
            second.neighbours = [first]
            if round == 5 { site.fail("v2") } else { site.fault = nil }
            await second.start().wait(5 * .hour)
            let searches = site.requests("q=").count
            for word in 0..<(round == 2 ? 60 : 1) {
                await second.press("/", .paste("word \(round) \(word)"), .enter, .escape)
            }
            if round < 2 { #expect(site.requests("q=").count == searches + 1, "no reserve was left") }
            await second.wait(.hour)
            await first.stop()
            await second.stop()
        }
        let times = site.state.current.log.filter { $0.request.url.contains("v2") }.map {
            $0.instant - ManualClock.start.instant
        }
        for (window, limit) in [(12 * Timestamp.hour, 50), (.day, 100)] {
            #expect(times.allSatisfy { start in times.count { (start..<start + window).contains($0) } <= limit })
        }
        let firstDayHours = Set(times.map { Int($0 / .hour) }.filter { $0 < 16 })
        #expect(times.count > 100, "refreshes are not spread")
        #expect(firstDayHours.count >= 8, "refreshes are not spread")
    }

    @Test func picturesAreFetchedOnceWithoutTheKeyOrRefused() async throws {
        let site = FakeServices(clock: ManualClock())
        let pictures = PictureDownloader(transport: site)
        for _ in 0..<2 { _ = try await pictures.bytes(at: "https://gazette.example/a.png", reach: .anywhere) }
        #expect(site.requests().map(\.headers) == [[:]])
        await #expect(throws: PictureFailure.refused) {
            try await pictures.bytes(at: "file:///a.png", reach: .anywhere)
        }
        for (error, failure) in [
            (HTTPError.tooLarge(limit: 1), PictureFailure.tooLarge), (.timedOut("timed out"), .tooSlow),
        ] {
            site.fault = { _ throws(HTTPError) in throw error }
            await #expect(throws: failure) {
                try await pictures.bytes(at: "https://gazette.example/b.png", reach: .anywhere)
            }
        }
    }
}
