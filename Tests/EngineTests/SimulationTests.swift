import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform
import Testing

@testable import TestSupport

struct SimulationTests {
    @Test(arguments: SeededRandom.seeds) func theReaderSurvivesARandomDay(seed: Int) async {
        var random = SeededRandom(seed)
        let pane = TestPane(stories: 8)
        let site = pane.site
        site.state.withLock { $0.allowsStreams = seed.isMultiple(of: 2) }
        await pane.start()
        var everListed: [Feed: Set<Int>] = [.news: Set(1...8), .top: Set(1...8)]
        var unpublished: [Int] = []
        var newest = 8
        var selection: String?

        for _ in 0..<120 {
            let (feed, list) = random.pick([(Feed.news, "new"), (.top, "top")])
            switch random.number(0...12) {
            case 0, 1, 2:
                newest += 1
                // Only 30 places count for arrivals in a ranked list.
                site[list] = Array(([newest] + site[list]).prefix(25))
                everListed[feed]?.insert(newest)
                if random.number(0...3) == 0 {
                    unpublished.append(newest)
                } else {
                    site.put(newest, ["title": "Story \(newest)"])
                }
            case 3: site["top"].shuffle(using: &random)
            case 4 where site[list].count > 5: site[list].remove(at: random.number(0...site[list].count - 1))
            case 5:
                let pattern = random.pick(["item", "stories", "nothing", "nothing"])
                let status = random.pick([500, 200])
                site.fail(pattern, status: status, body: "null")
            case 6:
                let delay = random.pick([0, 0, 0.3, 4, 12])
                site.state.withLock { $0.delay = { $0.utf8.last(where: { $0 < 58 && $0 > 47 }) == 49 ? 0 : delay } }
            case 7:
                await pane.press(.right)
                selection = nil
            case 8:
                let before = pane.opened.count
                await pane.press(.down, .enter)
                selection =
                    pane.opened.count > before && pane.ids().count > 1 && pane.ids(.top).count > 1
                    ? pane.opened.last : nil
            case 9: site.limitRate(for: random.pick([2, 20]))
            case 10: site.changeNetwork()
            case 11: pane.clock.setWallClock(by: random.pick([-.hour, -10 * .minute, .minute]))
            default: if let id = unpublished.popLast() { site.put(id, ["title": "Story \(id)"]) }
            }
            await pane.wait(random.pick([0.1, 1, 3, 10]))
            expectNoFlood(site)
            for (feed, listed) in everListed {
                #expect(listed.isSuperset(of: pane.ids(feed)), "a story is under the wrong feed")
            }
            if let selection {
                await pane.press(.enter)
                #expect(pane.opened.last == selection, "the selection lost its story")
            }
        }

        site.fault = nil
        site.state.withLock { $0.delay = { _ in 0 } }
        for id in unpublished { site.put(id, ["title": "Story \(id)"]) }
        for _ in 0..<2 {
            await pane.press(.right)
            await pane.wait(130)
        }
        for (feed, list) in [(Feed.news, "new"), (.top, "top")] {
            let announced = pane.announcements.compactMap {
                if case .arrival(let story, feed) = $0 { Int(story.id.key) } else { nil }
            }
            #expect(pane.ids(feed) == site[list], "the list has not converged")
            #expect(announced.count == Set(announced).count, "an arrival was announced twice")
            #expect(Set(announced).isSuperset(of: site[list].filter { $0 > 8 }), "an arrival was not announced")
            #expect(announced.allSatisfy { $0 > 8 }, "an old story was announced")
        }
    }

    /// No minute has more requests than the gate's burst and a healthy reader's needs, and none is sent during a pause.
    func expectNoFlood(_ site: FakeServices) {
        let state = site.state.current
        let times = state.log.map(\.instant)
        #expect(times.count { $0 > (times.last ?? .distantPast) + -.minute } <= 150, "the host was flooded")
        #expect(
            !times.contains { time in state.pauses.contains { time > $0.lowerBound && time < $0.upperBound } },
            "a pause was broken")
    }
}
