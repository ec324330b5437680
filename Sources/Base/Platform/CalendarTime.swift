/// A date and a time of day. The C library does the arithmetic, since `FoundationEssentials` takes every
/// time zone for GMT.
package struct CalendarTime: Equatable, Sendable {
    package let year: Int
    package let month: Int
    package let day: Int
    package let hour: Int
    package let minute: Int
    package let second: Int

    package init(year: Int, month: Int, day: Int, hour: Int, minute: Int, second: Int) {
        self.year = year
        self.month = month
        self.day = day
        self.hour = hour
        self.minute = minute
        self.second = second
    }

    /// The date and time in UTC.
    package init(unixTime: Int) {
        var time = unixTime
        var fields = tm()
        gmtime_r(&time, &fields)
        self.init(
            year: Int(fields.tm_year) + 1900, month: Int(fields.tm_mon) + 1, day: Int(fields.tm_mday),
            hour: Int(fields.tm_hour), minute: Int(fields.tm_min), second: Int(fields.tm_sec))
    }

    /// This date and time, taken as UTC.
    package var unixTime: Int {
        var fields = tm()
        fields.tm_year = Int32(clamping: year &- 1900)
        fields.tm_mon = Int32(clamping: month &- 1)
        fields.tm_mday = Int32(clamping: day)
        fields.tm_hour = Int32(clamping: hour)
        fields.tm_min = Int32(clamping: minute)
        fields.tm_sec = Int32(clamping: second)
        return timegm(&fields)
    }

    /// How many seconds the user's time zone is ahead of UTC at that time.
    package static func localOffset(at unixTime: Int) -> Int {
        var time = unixTime
        var fields = tm()
        localtime_r(&time, &fields)
        return fields.tm_gmtoff
    }
}
