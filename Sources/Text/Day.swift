import Glibc

/// `2026-03-05`, for Unix seconds.
package func calendarDay(of time: Int) -> String {
    var (time, fields) = (time, tm())
    gmtime_r(&time, &fields)
    var text = [CChar](repeating: 0, count: 24)
    let length = strftime(&text, text.count, "%F", &fields)
    return String(decoding: text.prefix(length).map(UInt8.init(bitPattern:)), as: UTF8.self)
}
