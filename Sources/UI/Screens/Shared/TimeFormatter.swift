import NewsbellPlatform
import NewsbellWidgets

/// Formats times, given in Unix seconds, relative to the current time.
package struct TimeFormatter: Sendable {
    package struct Age {
        /// For example, `42s ago`.
        package let text: String
        package let expiry: Instant
    }

    private struct Unit {
        let seconds: Int
        let letter: String
    }

    private static let second: Unit = Unit(seconds: 1, letter: "s")
    private static let largerUnits: [Unit] = [
        Unit(seconds: 365 * 86_400, letter: "y"), Unit(seconds: 86_400, letter: "d"), Unit(seconds: 3600, letter: "h"),
        Unit(seconds: 60, letter: "m"),
    ]

    private static let months: [Substring] =
        "January February March April May June July August September October November December".split(separator: " ")

    package let now: ClockReading
    private let secondsFromUTC: @Sendable (_ time: Int) -> Int

    package init(now: ClockReading, secondsFromUTC: @escaping @Sendable (_ time: Int) -> Int = CalendarTime.localOffset)
    {
        self.now = now
        self.secondsFromUTC = secondsFromUTC
    }

    package func age(of time: Int) -> Age {
        let seconds = max(0, Int(now.wallTime) - time)
        let unit = Self.largerUnits.first { seconds >= $0.seconds } ?? Self.second
        let count = seconds / unit.seconds
        let nextChange = Timestamp(time + (count + 1) * unit.seconds)
        return Age(text: "\(count)\(unit.letter) ago", expiry: now.instant(at: nextChange))
    }

    package func ageLine(of time: Int) -> Line {
        let age = age(of: time)
        return Line(age.text, .detail, until: age.expiry)
    }

    /// Formats a time as `14:02`.
    func clockTime(of time: Int) -> String {
        let local = localTime(of: time)
        return "\(Self.twoDigits(local.hour)):\(Self.twoDigits(local.minute))"
    }

    /// Formats a time as `14:02:30`.
    package func exactTime(of instant: Instant) -> String {
        let time = Int(now.wallTime(at: instant).rounded())
        return "\(clockTime(of: time)):\(Self.twoDigits(localTime(of: time).second))"
    }

    /// Formats a time as `14:02` within the last 24 hours, as `03-05` in this year, and otherwise as `2025`.
    func timeOrDay(of time: Int) -> String {
        guard now.wallTime - Timestamp(time) >= .day else { return clockTime(of: time) }
        return isThisYear(time) ? monthAndDay(of: time) : String(localTime(of: time).year)
    }

    /// Formats a time as `2026-03-05`.
    package func day(of time: Int) -> String {
        "\(localTime(of: time).year)-\(monthAndDay(of: time))"
    }

    /// Formats a time as `14:02` within the last 24 hours, as `5 March` in this year, and otherwise as `March 2025`.
    package func dayInWords(of time: Int) -> String {
        guard now.wallTime - Timestamp(time) >= .day else { return clockTime(of: time) }
        let local = localTime(of: time)
        let month = Self.months[local.month - 1]
        return isThisYear(time) ? "\(local.day) \(month)" : "\(month) \(local.year)"
    }

    /// Formats a time as `2026-03-05 14:02`.
    func date(of time: Int) -> String {
        "\(day(of: time)) \(clockTime(of: time))"
    }

    private func isThisYear(_ time: Int) -> Bool {
        localTime(of: time).year == localTime(of: Int(now.wallTime)).year
    }

    private func monthAndDay(of time: Int) -> String {
        let local = localTime(of: time)
        return "\(Self.twoDigits(local.month))-\(Self.twoDigits(local.day))"
    }

    private func localTime(of time: Int) -> CalendarTime {
        CalendarTime(unixTime: time + secondsFromUTC(time))
    }

    private static func twoDigits(_ number: Int) -> String {
        number < 10 ? "0\(number)" : String(number)
    }
}
