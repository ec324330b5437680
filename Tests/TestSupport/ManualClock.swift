import NewsbellPlatform

/// A clock that moves only when a test moves it.
final class ManualClock: TimeSource {
    /// 2026-03-05 14:02:00 UTC.
    static let startTime: Timestamp = 1_772_719_320
    static let start = ClockReading(instant: Instant(seconds: 0), wallTime: startTime)

    private struct Sleeper {
        let deadline: Instant
        let continuation: CheckedContinuation<Void, Never>
    }

    private struct State {
        var instant = ManualClock.start.instant
        var wallOffset: Seconds = 0
        var sleepers: [Int: Sleeper] = [:]
        var tickets = 0
    }

    private let state = Locked(State())

    var now: ClockReading {
        state.withLock {
            ClockReading(instant: $0.instant, wallTime: Self.start.wallTime(at: $0.instant) + $0.wallOffset)
        }
    }

    var sleeperCount: Int { state.withLock { $0.sleepers.count } }
    private var nextDeadline: Instant? { state.withLock { $0.sleepers.values.map(\.deadline).min() } }

    func sleep(until deadline: Instant) async {
        let ticket = state.withLock { state in
            state.tickets += 1
            return state.tickets
        }
        await withTaskCancellationHandler {
            await withCheckedContinuation { continuation in
                let isWaiting = state.withLock { state in
                    guard deadline > state.instant, !Task.isCancelled else { return false }
                    state.sleepers[ticket] = Sleeper(deadline: deadline, continuation: continuation)
                    return true
                }
                if !isWaiting { continuation.resume() }
            }
        } onCancel: {
            state.withLock { $0.sleepers.removeValue(forKey: ticket) }?.continuation.resume()
        }
    }

    /// Sets the wall clock, as a user or a time server might. No time passes.
    func setWallClock(by seconds: Seconds) {
        state.withLock { $0.wallOffset += seconds }
    }

    /// Lets time pass all at once, as when the machine sleeps.
    func jump(by seconds: Seconds) {
        jump(to: now.instant + seconds)
    }

    /// Waits until every one of the running tasks is asleep, or otherwise `parked`.
    func settle(parked: () -> Int = { 0 }, running: () async -> Int) async {
        var calmRounds = 0
        let patience = ContinuousClock.now + .seconds(300)
        while calmRounds < 3 {
            precondition(
                .now < patience, "Tasks never came to rest; is a pane on this clock missing from `neighbours`?")
            let resting = sleeperCount + parked()
            let isCalm = await running() == resting && resting == sleeperCount + parked()
            calmRounds = isCalm ? calmRounds + 1 : 0
            await Task.yield()
        }
    }

    /// Moves from deadline to deadline, letting everything that wakes run its course.
    func advance(by seconds: Seconds, settle: () async -> Void) async {
        let end = now.instant + seconds
        await settle()
        while let next = nextDeadline, next <= end {
            jump(to: next)
            await settle()
        }
        jump(to: end)
    }

    private func jump(to instant: Instant) {
        let due = state.withLock { state in
            state.instant = instant
            defer { state.sleepers = state.sleepers.filter { $0.value.deadline > instant } }
            return state.sleepers.values.filter { $0.deadline <= instant }
        }
        for sleeper in due { sleeper.continuation.resume() }
    }
}
