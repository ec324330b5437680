import NewsbellHTTP
import ServiceKit
import Text

/// Reads a date in the form of ISO 8601 or of a mail's header, whichever the feed's format should have used.
package func unixTime(ofFeedDate written: String) -> Int? {
    let text = written.limited(to: 100).cleanedLine
    if let time = unixTime(ofISODate: text) { return time.asTime }

    // libcurl knows the named zones and the short years, but none of these liberties.
    let hasWeekday = text.prefix { $0 != "," }.allSatisfy { $0.isLetter || $0 == "." } && text.contains(",")
    let date = hasWeekday ? text.drop { $0 != "," }.dropFirst() : text[...]
    let words = date.prefix { $0 != "(" }.split { $0 == " " || $0 == "," }.map { word in
        if let sign = word.firstIndex(where: { $0 == "+" || $0 == "-" }), !word[..<sign].contains(where: \.isNumber) {
            return word[sign...].filter { $0 != ":" }
        }
        let isMonth = word.count > 3 && word.first?.isUppercase == true && word.dropFirst().first?.isLowercase == true
        return String(isMonth ? word.prefix(3) : word.prefix { $0 != "." })
    }
    return unixTime(ofMailDate: words.joined(separator: " "))?.asTime
}
