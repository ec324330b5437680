/// The monotonic clock and the wall clock, read together.
package struct ClockReading: Sendable {
    package let instant: Instant
    package let wallTime: Timestamp

    package init(instant: Instant, wallTime: Timestamp) {
        self.instant = instant
        self.wallTime = wallTime
    }

    /// When the wall clock will show `time`, if nobody sets it meanwhile.
    package func instant(at time: Timestamp) -> Instant {
        instant + (time - wallTime)
    }

    package func wallTime(at other: Instant) -> Timestamp {
        wallTime + (other - instant)
    }

    /// Whether `time` lies within the last `length` seconds. A time well ahead of now was stored before the
    /// clock was set back; its age is unknown, so it does not count as recent.
    package func isRecent(_ time: Timestamp, within length: Seconds) -> Bool {
        let age = wallTime - time
        return age > -.minute && age < length
    }
}

package protocol TimeSource: Sendable {
    var now: ClockReading { get }

    /// Returns early if the task is cancelled.
    func sleep(until deadline: Instant) async
}

package struct SystemClock: TimeSource {
    package init() {}

    package var now: ClockReading {
        ClockReading(instant: Instant(seconds: Platform.secondsSinceBoot), wallTime: Platform.unixTime)
    }

    package func sleep(until deadline: Instant) async {
        if let alarms = Alarms.shared {
            return await alarms.sleep(until: deadline)
        }
        // The deadline may be infinite. Waking early is harmless, since callers check their deadlines again.
        let length = min(max(0, deadline - now.instant), .hour)
        try? await Task.sleep(for: .seconds(length))
    }
}
