import Feeds
import Text

typealias NamedChoice = CaseIterable & RawRepresentable<String> & Sendable

/// Reads values as people write them. An error says what is allowed; the caller says where.
enum Value {
    private static let yes: Set<String> = ["on", "yes", "true", "1", "y"]
    private static let no: Set<String> = ["off", "no", "false", "0", "n", "none"]

    static func toggle(_ text: String) throws(UsageError) -> Bool {
        guard yes.contains(text.lowercased()) || no.contains(text.lowercased()) else { throw wrong(text, "on or off") }
        return yes.contains(text.lowercased())
    }

    static func choice<Choice: NamedChoice>(_ text: String) throws(UsageError) -> Choice {
        let word = text.lowercased()
        // For the bell, yes and no have an evident meaning too.
        guard let choice = Choice(rawValue: yes.contains(word) ? "all" : no.contains(word) ? "off" : word) else {
            throw wrong(text, "one of " + Choice.allCases.map(\.rawValue).joined(separator: ", "))
        }
        return choice
    }

    static func seconds(_ text: String) throws(UsageError) -> Double {
        let number = text.prefix { $0.isNumber || $0 == "." }
        let unit = text[number.endIndex...].trimmed.lowercased()
        guard ["", "s", "sec", "second", "seconds"].contains(unit), let seconds = Double(number),
            (1...86_400).contains(seconds)
        else { throw wrong(text, "a number of seconds from 1 to 86400") }
        return seconds
    }

    static func count(_ text: String, from least: Int) throws(UsageError) -> Int {
        guard let count = Int(text), (least...1_000_000_000).contains(count) else {
            throw wrong(text, "a whole number, \(least) or more")
        }
        return count
    }

    static func feed(_ text: String) throws(UsageError) -> Feed {
        guard let feed = Feed(name: text) else {
            let categories = NewsCategory.allCases.map(\.rawValue).joined(separator: ", ")
            if text.lowercased().hasPrefix("headlines:") { throw wrong(text, "headlines: and one of \(categories)") }
            let names = Feed.plainFeeds.map(\.name) + Usage.feedPatterns
            throw wrong(text, "a feed: " + names.joined(separator: ", "))
        }
        return feed
    }

    static func country(_ text: String) throws(UsageError) -> String {
        let code = text.lowercased() == "uk" ? "gb" : text.lowercased()
        guard NewsPreferences.countries.contains(code) else {
            throw wrong(text, "one of " + NewsPreferences.countries.joined(separator: ", "))
        }
        return code
    }

    static func rule(_ text: String) throws(UsageError) -> Rule {
        do { return try Rule(text) } catch { throw UsageError(error.reason) }
    }

    /// The error leaves the value out: it is a secret.
    static func key(_ text: String) throws(UsageError) -> String? {
        guard text.utf8.allSatisfy({ $0 > 0x20 && $0 < 0x7F }) else {
            throw UsageError("a key is one word of letters and digits")
        }
        return text.nonEmpty
    }

    /// Comma-separated, each once. Names that hold no spaces may be separated by spaces alone.
    static func list<Element: Equatable>(
        _ text: String, of read: (String) throws(UsageError) -> Element
    ) throws(UsageError) -> [Element] {
        var elements: [Element] = []
        for part in text.split(separator: ",").map({ unquoted($0.trimmed) }) {
            for word in part.contains(":") ? [part] : part.split(whereSeparator: \.isWhitespace).map(String.init) {
                let element = try read(word)
                if !elements.contains(element) { elements.append(element) }
            }
        }
        guard !elements.isEmpty else { throw UsageError("the list is empty; name at least one") }
        return elements
    }

    /// Without the one pair of quotes, straight or curly, that encloses all of it.
    static func unquoted(_ text: String) -> String {
        guard text.count > 1, let first = text.first, let last = text.last,
            ["\"\"", "''", "“”", "‘’"].contains("\(first)\(last)"), !text.dropFirst().dropLast().contains(last)
        else { return text }
        return text.dropFirst().dropLast().trimmed
    }

    private static func wrong(_ text: String, _ allowed: String) -> UsageError {
        UsageError("expected \(allowed), not \"\(text.cleanedLine.limited(to: 60))\"")
    }
}
