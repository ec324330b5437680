import NewsbellHTTP
import NewsbellProviderKit
import NewsbellText

/// Parses an ISO 8601 or mail-header date. Both forms are accepted, whichever one the feed's format specifies.
package func unixTime(ofFeedDate written: String) -> Int? {
    let text = written.limited(to: 100).cleanedLine
    let startsWithYear = text.prefix { $0.isNumber }.count == 4
    if startsWithYear { return unixTime(ofISODate: text.replacing("/", with: "-"))?.asTime }
    return MailDate(text).time?.asTime
}

/// Normalizes a nonstandard mail-header date for libcurl, which itself handles most zone names and two-digit years.
private struct MailDate {
    private static let furtherZones: [String: String] = [
        "AEST": "+1000", "AEDT": "+1100", "AWST": "+0800", "MSK": "+0300", "IST": "+0530", "KST": "+0900",
        "HKT": "+0800",
        "SGT": "+0800", "EEST": "+0300", "WEST": "+0100", "BRT": "-0300",
    ]

    private let words: [String]

    init(_ text: String) {
        let hasWeekday = text.contains(",") && text.prefix { $0 != "," }.allSatisfy { $0.isLetter || $0 == "." }
        let date = hasWeekday ? text.drop { $0 != "," }.dropFirst() : text[...]
        words = date.prefix { $0 != "(" }.split { $0 == " " || $0 == "," }.map(Self.standardWord)
    }

    var time: Int? {
        // Some feed generators write the year 1 to mean no date.
        guard !words.contains("0001") else { return nil }
        let plain = words.filter { $0 != "AM" && $0 != "PM" }
        // If parsing fails, retry without the time zone: an error of a few hours is better than no date.
        let readings = [plain, plain.last?.contains(":") == true ? [] : plain.dropLast()]
        return readings.lazy.compactMap { unixTime(ofMailDate: $0.joined(separator: " ")) }.first.map {
            $0 + halfDayShift
        }
    }

    private var halfDayShift: Int {
        let isTwelve = words.contains { $0.hasPrefix("12:") }
        if words.contains("PM"), !isTwelve { return 12 * 3600 }
        return words.contains("AM") && isTwelve ? -12 * 3600 : 0
    }

    private static func standardWord(_ word: Substring) -> String {
        if let sign = word.firstIndex(where: { $0 == "+" || $0 == "-" }), !word[..<sign].contains(where: \.isNumber) {
            let digits = word[sign...].filter(\.isNumber)
            let offset = digits.count > 2 ? digits : digits + "00"
            return String(word[sign]) + String(("0000" + offset).suffix(4))
        }
        if let zone = furtherZones[String(word)] { return zone }
        let isMonth = word.count > 3 && word.first?.isUppercase == true && word.dropFirst().first?.isLowercase == true
        return (isMonth ? word.prefix(3) : word.prefix { $0 != "." }).uppercased()
    }
}
