import NewsbellText

/// A mistake in the arguments or the settings file. The program ends with status 2.
package struct UsageError: Error, Equatable {
    package let message: String

    package init(_ message: String) {
        self.message = message
    }

    package init(expected allowed: String, found text: String) {
        message = "expected \(allowed), not \"\(text.cleanedLine.maskingSecrets.limited(to: 60))\""
    }
}

package typealias NamedChoice = CaseIterable & RawRepresentable<String> & Sendable

/// Parses setting values. An error says what is allowed, and the caller adds where the value came from.
package enum SettingValue {
    private static let yes: Set<String> = ["on", "yes", "true", "1", "y"]
    private static let no: Set<String> = ["off", "no", "false", "0", "n", "none"]
    private static let closingQuotes: [Character: Character] = ["\"": "\"", "'": "'", "“": "”", "‘": "’"]

    package static func toggle(_ text: String) throws(UsageError) -> Bool {
        if yes.contains(text.lowercased()) { return true }
        if no.contains(text.lowercased()) { return false }
        throw UsageError(expected: "on or off", found: text)
    }

    package static func choice<Choice: NamedChoice>(_ text: String) throws(UsageError) -> Choice {
        guard let choice = Choice(rawValue: text.lowercased()) else {
            let names = Choice.allCases.map(\.rawValue).joined(separator: ", ")
            throw UsageError(expected: "one of \(names)", found: text)
        }
        return choice
    }

    /// Accepts the forms of on and off as well as the mode names.
    package static func bellMode(_ text: String) throws(UsageError) -> BellMode {
        guard let isOn = try? toggle(text) else { return try choice(text) }
        return isOn ? .all : .off
    }

    package static func seconds(_ text: String) throws(UsageError) -> Double {
        let number = text.prefix { $0.isNumber || $0 == "." }
        let unit = text[number.endIndex...].trimmed.lowercased()
        let isInSeconds = ["", "s", "sec", "second", "seconds"].contains(unit)
        guard isInSeconds, let seconds = Double(number), (1...86_400).contains(seconds) else {
            throw UsageError(expected: "a number of seconds from 1 to 86400", found: text)
        }
        return seconds
    }

    package static func count(_ text: String, from least: Int) throws(UsageError) -> Int {
        guard let count = Int(text), (least...1_000_000_000).contains(count) else {
            throw UsageError(expected: "a whole number, \(least) or more", found: text)
        }
        return count
    }

    /// Parses a comma-separated list and drops duplicates. Names without a colon may also be separated by spaces.
    package static func list<Element: Hashable>(
        _ text: String, of read: (String) throws(UsageError) -> Element
    ) throws(UsageError) -> [Element] {
        let parts = elements(ofList: text).map { unquoted($0.trimmed) }
        let words = parts.flatMap { part in
            part.contains(":") ? [part] : part.split(whereSeparator: \.isWhitespace).map(String.init)
        }
        guard !words.isEmpty else { throw UsageError("the list is empty; name at least one") }
        return try words.map(read).withoutRepeats
    }

    /// Formats the elements so that `list` parses them back unchanged.
    package static func text(ofList elements: [String]) -> String {
        let written = elements.map { element in
            guard element.contains(",") || element.contains(" #") else { return element }
            return element.contains("\"") ? "“\(element)”" : "\"\(element)\""
        }
        // A lone quoted element needs a trailing comma, or its quotes would be stripped before the list is parsed.
        return written.joined(separator: ", ") + (written.count == 1 && written != elements ? "," : "")
    }

    /// Splits at commas, except within the quotes of an element that starts with a quote.
    package static func elements(ofList text: String) -> [Substring] {
        var elements: [Substring] = []
        var rest = text.drop { $0 == " " || $0 == "," }
        while let first = rest.first {
            let closing = closingQuotes[first].flatMap { rest.dropFirst().firstIndex(of: $0) }
            let end = rest[(closing ?? rest.startIndex)...].firstIndex(of: ",") ?? rest.endIndex
            elements.append(rest[..<end])
            rest = rest[end...].drop { $0 == " " || $0 == "," }
        }
        return elements
    }

    /// Removes a single pair of straight or curly quotes that encloses the whole text.
    package static func unquoted(_ text: String) -> String {
        guard let closing = text.first.flatMap({ closingQuotes[$0] }), text.last == closing, text.count > 1 else {
            return text
        }
        let inside = text.dropFirst().dropLast()
        return inside.contains(closing) ? text : inside.trimmed
    }
}
