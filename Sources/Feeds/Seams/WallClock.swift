import SystemCalls

package protocol WallClock: Sendable {
    var now: Timestamp { get }

    /// Returns early if the task is cancelled.
    func sleep(until deadline: Timestamp) async
}

package struct SystemClock: WallClock {
    package init() {}

    package var now: Timestamp {
        var time = timespec()
        clock_gettime(CLOCK_REALTIME, &time)
        return Timestamp(time.tv_sec) + Timestamp(time.tv_nsec) / 1e9
    }

    package func sleep(until deadline: Timestamp) async {
        try? await Task.sleep(for: .seconds(min(max(0, deadline - now), .hour)))
    }
}
