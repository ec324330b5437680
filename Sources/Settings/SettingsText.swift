import Feeds
import Text

/// The text of a settings file: `name = value` lines, read as their writer meant them.
package struct SettingsText {
    private struct Entry {
        let name: String
        let value: String
        /// From the spaces before a trailing comment to the end of the line.
        let comment: Substring
    }

    /// Each with its own line ending.
    private var lines: [String] = []

    package init(_ text: String) {
        var rest = text[...]
        while !rest.isEmpty {
            let end = rest.firstIndex(where: \.isNewline).map(rest.index(after:)) ?? rest.endIndex
            lines.append(String(rest[..<end]))
            rest = rest[end...]
        }
    }

    package var text: String { lines.joined() }

    /// - Parameter path: For messages, which name every mistake by its line.
    package func apply(to settings: inout Settings, path: String) throws(UsageError) {
        var mistakes: [String] = []
        for (number, line) in zip(1..., lines) {
            do {
                if let entry = try Self.entry(in: line) { try Self.apply(entry, to: &settings) }
            } catch {
                mistakes.append("\(path):\(number): \(error.message)")
            }
        }
        guard mistakes.isEmpty else { throw UsageError(mistakes.prefix(10).joined(separator: "\n")) }
    }

    /// Changes the line that decides `name`, or adds one. Every other byte stays.
    package mutating func set(_ name: String, to value: String) {
        let ending = lines.first?.last.flatMap { $0.isNewline ? String($0) : nil } ?? "\n"
        for (index, line) in lines.enumerated().reversed() {
            guard let entry = try? Self.entry(in: line), entry.name == name else { continue }
            let label = line.prefix { $0 != "=" && $0 != ":" }
            lines[index] =
                "\(label)=\(label.last?.isWhitespace == true ? " " : "")\(value)\(entry.comment)\(line.filter(\.isNewline))"
            return
        }
        if lines.last?.last?.isNewline == false { lines.append(ending) }
        lines.append("\(name) = \(value)\(ending)")
    }

    private static func apply(_ entry: Entry, to settings: inout Settings) throws(UsageError) {
        guard let setting = Setting.named(entry.name) else {
            let nearest = Setting.all.map(\.name).nearest(to: entry.name) ?? ""
            throw UsageError("unknown setting \"\(entry.name.limited(to: 24))\"; did you mean \(nearest)?")
        }
        // In a rule, double quotes make a phrase, unless they hold terms that no title would.
        let unquoted = Value.unquoted(entry.value)
        let isPhrase = setting.isRepeatable && !entry.value.hasPrefix("'") && !Rule.hasLabelledTerm(unquoted)
        do {
            try setting.apply(&settings, isPhrase ? entry.value : unquoted)
        } catch {
            throw UsageError("\(entry.name): \(error.message)")
        }
    }

    private static func entry(in line: String) throws(UsageError) -> Entry? {
        let content = line.prefix { !$0.isNewline }
        let start = content.cleanedLine
        guard let first = start.first, first != "#", first != ";", start.lowercased() != "[newsbell]" else {
            return nil
        }
        // The line is not quoted back, as it may be a key pasted by itself.
        guard let divider = content.firstIndex(where: { $0 == "=" || $0 == ":" }) else {
            throw UsageError("expected name = value")
        }
        let name = Value.unquoted(content[..<divider].cleanedLine).lowercased().drop { $0 == "-" }
        let rest = content[divider...].dropFirst()
        let comment = rest[commentStart(in: rest)...]
        let value = String(rest[..<comment.startIndex].unicodeScalars.filter { $0 != "\u{200B}" }).cleanedLine
        return Entry(name: String(name.map { $0 == "_" || $0 == " " ? "-" : $0 }), value: value, comment: comment)
    }

    /// A `#` starts a comment only after a value and a space, outside quotes, so `C#` and `page#part` are safe.
    private static func commentStart(in text: Substring) -> Substring.Index {
        var isQuoted = false
        var valueEnd: Substring.Index?
        for index in text.indices where !text[index].isWhitespace {
            if text[index] == "#", !isQuoted, let valueEnd, valueEnd < index { return valueEnd }
            if text[index] == "\"" { isQuoted.toggle() }
            valueEnd = text.index(after: index)
        }
        return text.endIndex
    }
}
