import NewsbellPlatform

/// Reads ISO 8601 with or without a time of day, its seconds or a fraction of them, and with `Z`, an offset or no zone
/// at all. `FoundationEssentials` takes only one of these forms at a time.
package func unixTime(ofISODate text: String) -> Int? {
    let date = text.prefix("2026-03-05".count)
    let clock = text[date.endIndex...].dropFirst().prefix { $0.isNumber || $0 == ":" }
    let dateFields = date.split(separator: "-").compactMap { Int16($0) }
    let clockFields = clock.split(separator: ":").compactMap { Int16($0) }
    guard dateFields.count == 3, dateFields[0] > 999 else { return nil }

    let numbers = (dateFields + clockFields + [0, 0, 0]).map(Int.init)
    let time = CalendarTime(
        year: numbers[0], month: numbers[1], day: numbers[2], hour: numbers[3], minute: numbers[4], second: numbers[5])
    guard (1...12).contains(time.month), (1...31).contains(time.day) else { return nil }

    let zone = text[clock.endIndex...].drop { $0 == "." || $0 == " " || $0.isNumber }
    let digits = zone.filter(\.isNumber)
    let hours = Int(digits.prefix(2)) ?? 0
    let minutes = Int(digits.dropFirst(2).prefix(2)) ?? 0
    let offset = hours * 3600 + minutes * 60
    return zone.hasPrefix("-") ? time.unixTime + offset : time.unixTime - offset
}
