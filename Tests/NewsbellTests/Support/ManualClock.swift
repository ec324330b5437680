import Feeds
import SystemCalls

/// A clock that moves only when a test moves it.
final class ManualClock: WallClock {
    /// 2026-03-05 14:02:00 UTC.
    static let start: Timestamp = 1_772_719_320

    private struct State {
        var now = ManualClock.start
        var sleepers: [Int: (deadline: Timestamp, continuation: CheckedContinuation<Void, Never>)] = [:]
        var tickets = 0
    }

    private let state = Locked(State())

    var now: Timestamp { state.withLock { $0.now } }
    var sleeperCount: Int { state.withLock { $0.sleepers.count } }
    var nextDeadline: Timestamp? { state.withLock { $0.sleepers.values.map(\.deadline).min() } }

    func sleep(until deadline: Timestamp) async {
        let ticket = state.withLock { state in
            state.tickets += 1
            return state.tickets
        }
        await withTaskCancellationHandler {
            await withCheckedContinuation { continuation in
                let isWaiting = state.withLock { state in
                    if deadline > state.now, !Task.isCancelled { state.sleepers[ticket] = (deadline, continuation) }
                    return state.sleepers[ticket] != nil
                }
                if !isWaiting { continuation.resume() }
            }
        } onCancel: {
            state.withLock { $0.sleepers.removeValue(forKey: ticket) }?.continuation.resume()
        }
    }

    func jump(to time: Timestamp) {
        let due = state.withLock { state in
            state.now = time
            defer { state.sleepers = state.sleepers.filter { $0.value.deadline > time } }
            return state.sleepers.values.filter { $0.deadline <= time }
        }
        for sleeper in due { sleeper.continuation.resume() }
    }

    /// Waits until every one of the running tasks is asleep, or otherwise `parked`.
    func settle(parked: () -> Int = { 0 }, running: () async -> Int) async {
        var calmRounds = 0
        let patience = ContinuousClock.now + .seconds(300)
        while calmRounds < 3 {
            precondition(
                .now < patience, "Tasks never came to rest; is a pane on this clock missing from `neighbours`?")
            let before = sleeperCount + parked()
            calmRounds = await running() == before && before == sleeperCount + parked() ? calmRounds + 1 : 0
            await Task.yield()
        }
    }

    /// Moves from deadline to deadline, letting everything that wakes run its course.
    func advance(by seconds: Timestamp, settle: () async -> Void) async {
        let end = now + seconds
        await settle()
        while let next = nextDeadline, next <= end {
            jump(to: next)
            await settle()
        }
        jump(to: end)
    }
}
