import Feeds
import SystemCalls
import Text

/// The present, and how times read from it.
package struct Moment: Sendable {
    package let now: Timestamp
    private let secondsFromUTC: @Sendable (_ time: Int) -> Int

    package init(now: Timestamp, secondsFromUTC: @escaping @Sendable (_ time: Int) -> Int) {
        self.now = now
        self.secondsFromUTC = secondsFromUTC
    }

    /// `42s ago`, and when that changes.
    package func age(of time: Int) -> (text: String, expiresAt: Timestamp) {
        let seconds = max(0, Int(now) - time)
        let (unit, letter) =
            [(365 * 86_400, "y"), (86_400, "d"), (3600, "h"), (60, "m")].first { seconds >= $0.0 } ?? (1, "s")
        return ("\(seconds / unit)\(letter) ago", Timestamp(time + (seconds / unit + 1) * unit))
    }

    func ageLine(of time: Int) -> Line {
        let age = age(of: time)
        return Line(age.text, .dim, expiresAt: age.expiresAt)
    }

    /// `14:02`.
    func clockTime(of time: Int) -> String {
        let minutes = (time + secondsFromUTC(time)) / 60 % 1440
        return "\(Self.twoDigits(minutes / 60)):\(Self.twoDigits(minutes % 60))"
    }

    /// `14:02` for the last 24 hours, and `03-05` before that, when a time of day would mislead.
    func timeOrDay(of time: Int) -> String {
        now - Timestamp(time) < .day
            ? clockTime(of: time) : String(calendarDay(of: time + secondsFromUTC(time)).suffix(5))
    }

    /// `2026-03-05 14:02`.
    func date(of time: Int) -> String {
        "\(calendarDay(of: time + secondsFromUTC(time))) \(clockTime(of: time))"
    }

    private func calendarDay(of time: Int) -> String {
        let date = CalendarTime(unixTime: time)
        return "\(date.year)-\(Self.twoDigits(date.month))-\(Self.twoDigits(date.day))"
    }

    private static func twoDigits(_ number: Int) -> String { (number < 10 ? "0" : "") + String(max(0, number)) }
}
