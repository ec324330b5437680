import NewsbellHTTP
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Parses a date as feeds write it: ISO 8601, a mail header's form, or prose in a European language.
package func unixTime(ofFeedDate written: String) -> Int? {
    let text = written.limited(to: 100).cleanedLine
    let isISO = text.prefix { $0.isNumber }.count == 4 && (!text.contains(" ") || text.dropFirst(10).first == "T")
    return (isISO ? unixTime(ofISODate: text.replacing("/", with: "-")) : WrittenDate(text).time)?.asTime
}

/// Picks the parts of a date out of its words, in whatever order they stand. Unknown words are ignored.
private struct WrittenDate {
    /// In minutes. libcurl knows the American and West European zones.
    private static let furtherZones: [Substring: Int] = [
        "aest": 600, "aedt": 660, "awst": 480, "msk": 180, "мск": 180, "ist": 330, "kst": 540, "hkt": 480, "sgt": 480,
        "eest": 180, "west": 60, "brt": -180, "mez": 60,
    ]

    private var numbers: [Substring] = []
    /// The last one named, since a weekday comes first and may be spelled like a month, as the Spanish `mar` is.
    private var month: Int?
    private var isDotted: Bool = false
    private var clock: [Int] = []
    private var isAfternoon: Bool?
    private var offset: Int?

    init(_ text: String) {
        for word in text.lowercased().prefix(while: { $0 != "(" }).split(whereSeparator: { $0 == " " || $0 == "," }) {
            take(word)
        }
    }

    var time: Int? {
        guard let (year, month, day) = date else { return nil }
        let fields = clock + [0, 0, 0]
        let hour = isAfternoon.map { fields[0] % 12 + ($0 ? 12 : 0) } ?? fields[0]
        let midnight = CalendarTime(year: year, month: month, day: day, hour: 0, minute: 0, second: 0)
        guard CalendarTime(unixTime: midnight.unixTime) == midnight, hour <= 24, fields[1] < 60 else { return nil }
        // An unknown zone counts as UTC: an error of a few hours is better than no date.
        return midnight.unixTime + hour * 3600 + fields[1] * 60 + fields[2] - (offset ?? 0)
    }

    private var date: (year: Int, month: Int, day: Int)? {
        let values = numbers.compactMap { Int16($0).map(Int.init) }
        guard values.count == numbers.count, values.count >= (month == nil ? 3 : 2) else { return nil }
        let startsWithYear = numbers[0].count == 4
        if let month {
            return startsWithYear ? (values[0], month, values[1]) : (fullYear(at: 1), month, values[0])
        }
        if startsWithYear { return (values[0], values[1], values[2]) }
        if isDotted || values[0] > 12 { return (fullYear(at: 2), values[1], values[0]) }
        // `03/05/2026` is in March in one country and in May in the next.
        return values[1] > 12 || values[0] == values[1] ? (fullYear(at: 2), values[0], values[1]) : nil
    }

    private func fullYear(at index: Int) -> Int {
        let year = Int(numbers[index]) ?? 0
        guard numbers[index].count == 2 else { return year }
        return year + (year < 70 ? 2000 : 1900)
    }

    private mutating func take(_ word: Substring) {
        let digits = word.prefix(while: \.isDigit)
        let afterDigits = word[digits.endIndex...]
        if clock.isEmpty, !digits.isEmpty, digits.count <= 2, afterDigits.first == ":" || afterDigits.first == "h" {
            let time = word.prefix { $0.isDigit || $0 == ":" || $0 == "h" }
            clock = time.split { !$0.isDigit }.compactMap { Int16($0).map(Int.init) }
            takeAfterClock(word[time.endIndex...].drop { $0 == "." || $0.isDigit })
        } else if clock.isEmpty || !takeAfterClock(word) {
            takeDate(word)
        }
    }

    private mutating func takeDate(_ word: Substring) {
        isDotted = isDotted || word.contains(".")
        for piece in word.split(whereSeparator: "-./".contains) {
            let digits = piece.prefix(while: \.isDigit)
            if digits.isEmpty {
                month = MonthNames.month(named: piece) ?? month
            } else {
                numbers.append(digits)
            }
        }
    }

    /// Returns whether the word is a zone, or says which half of the day is meant.
    @discardableResult
    private mutating func takeAfterClock(_ word: Substring) -> Bool {
        let letters = word.filter { $0 != "." }
        if letters == "am" || letters == "pm" {
            isAfternoon = letters == "pm"
            return true
        }
        guard let zone = Self.numericOffset(in: word) ?? Self.offset(ofZone: word) else { return false }
        // `+0100 CET` and `GMT +0100` both mean an hour.
        offset = offset == 0 ? zone : offset ?? zone
        return true
    }

    /// Reads `+0100`, `-5` and `GMT+01:00`.
    private static func numericOffset(in word: Substring) -> Int? {
        let signed = word.drop(while: \.isLetter)
        let digits = signed.dropFirst().filter { $0 != ":" }
        guard signed.first == "+" || signed.first == "-", digits.count <= 4, let number = UInt16(digits).map(Int.init)
        else { return nil }
        let minutes = digits.count > 2 ? number / 100 * 60 + number % 100 : number * 60
        return (signed.first == "-" ? -60 : 60) * minutes
    }

    private static func offset(ofZone name: Substring) -> Int? {
        if let minutes = furtherZones[name] { return minutes * 60 }
        // libcurl would take a single letter for a military zone, and a weekday for a part of the date.
        guard (2...4).contains(name.count), name.allSatisfy(\.isLetter) else { return nil }
        let day = Int(Seconds.day)
        return unixTime(ofMailDate: "Fri, 02 Jan 1970 00:00:00 \(name)").map { day - $0 }
    }
}

extension Character {
    fileprivate var isDigit: Bool { isASCII && isNumber }
}
