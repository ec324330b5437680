import SystemCalls

/// Reads ISO 8601 with any fraction of a second, and with `Z`, an offset or no zone at all. `FoundationEssentials`
/// takes only one of these forms at a time.
func unixTime(ofISODate text: String) -> Int? {
    let dateAndTimeLength = "2026-03-05T14:02:00".count
    let fields = text.prefix(dateAndTimeLength).split { !$0.isASCII || !$0.isNumber }
    let numbers = fields.compactMap { Int16($0) }.map(Int.init)
    guard numbers.count == 6 else { return nil }
    let time = CalendarTime(
        year: numbers[0], month: numbers[1], day: numbers[2], hour: numbers[3], minute: numbers[4], second: numbers[5])
    guard (1...12).contains(time.month), (1...31).contains(time.day) else { return nil }

    let zone = text.dropFirst(dateAndTimeLength).drop { $0 == "." || $0.isNumber }
    let digits = zone.filter(\.isNumber)
    let hours = Int(digits.prefix(2)) ?? 0
    let minutes = Int(digits.dropFirst(2).prefix(2)) ?? 0
    let offset = hours * 3600 + minutes * 60
    return zone.hasPrefix("-") ? time.unixTime + offset : time.unixTime - offset
}
