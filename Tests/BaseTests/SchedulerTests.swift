import NewsbellPlatform
import Testing

@testable import TestSupport

struct SchedulerTests {
    actor Owner {
        let clock = ManualClock()
        private(set) var received: [String] = []
        private lazy var scheduler = Scheduler<Int>(clock: clock)

        var taskCount: Int { scheduler.taskCount }

        func start(_ key: Int, giving text: String, after seconds: Seconds) {
            let end = clock.now.instant + seconds
            scheduler.start(key, on: self, then: { self.received.append($0) }) { [clock] in
                await clock.sleep(until: end)
                return text
            }
        }

        func wake(after seconds: Seconds, saying text: String) {
            scheduler.wake(at: clock.now.instant + seconds, on: self) { self.received.append(text) }
        }

        func cancel(_ key: Int) { scheduler.cancel(key) }

        nonisolated func wait(_ seconds: Seconds) async {
            await clock.advance(by: seconds) { await clock.settle { await taskCount } }
        }
    }

    @Test func replacedAndCancelledWorkDeliversNothing() async {
        let owner = Owner()
        await owner.start(1, giving: "replaced", after: 1)
        await owner.start(1, giving: "kept", after: 2)
        await owner.start(2, giving: "cancelled", after: 1)
        await owner.cancel(2)
        await owner.wait(5)
        #expect(await owner.received == ["kept"])
        #expect(await owner.taskCount == 0)
    }

    @Test func onlyTheEarliestWakeUpIsKeptAndTheWallClockHasNoSay() async {
        let owner = Owner()
        for (seconds, text) in [(9.0, "late"), (3, "early"), (5, "middle")] {
            await owner.wake(after: seconds, saying: text)
        }
        owner.clock.setWallClock(by: -.hour)
        await owner.wait(2)
        #expect(await owner.received == [])
        await owner.wait(10)
        #expect(await owner.received == ["early"])
    }

    @Test func deadlinesKeepTheEarliestThatIsToCome() {
        let now = Instant(seconds: 100)
        var deadlines = Deadlines(now: now)
        let answers = [now + 9, now + 0.01, now + 4, nil].map { deadlines.isDue($0) }
        #expect(answers == [false, true, false, false])
        #expect(deadlines.next == now + 4)
    }

    @Test func backOffDoublesUpToItsLimit() {
        #expect([1, 2, 3, 6, .max].map { Seconds.backOff(afterFailures: $0) } == [1, 2, 4, 30, 30])
    }
}
