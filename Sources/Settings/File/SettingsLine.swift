import NewsbellModel
import NewsbellText

/// One line of a settings file.
enum SettingsLine {
    struct Assignment {
        let name: String
        let value: String
        /// The text before the `=`.
        fileprivate let label: Substring
        /// Any comment with the spaces before it, and the line ending.
        fileprivate let trailer: Substring

        func line(withValue newValue: String) -> String {
            let space = label.last?.isWhitespace == true ? " " : ""
            return "\(label)=\(space)\(newValue)\(trailer)"
        }

        /// The trailing comment as a line of its own.
        var commentLine: String? {
            trailer.firstIndex(of: "#").map { String(trailer[$0...]) }
        }
    }

    /// An empty line, a comment, or a `[newsbell]` heading, which people add by habit.
    case blank
    case malformed
    case assignment(Assignment)

    private static let zeroWidthSpace: Unicode.Scalar = "\u{200B}"

    init(_ line: String) {
        // A file can have thousands of subscriptions, so nothing here walks a usual line by characters.
        let content = line.last?.isNewline == true ? line[..<line.index(before: line.endIndex)] : line[...]
        if Self.isBlank(content) {
            self = .blank
            return
        }
        guard let divider = content.firstIndex(where: { $0 == "=" || $0 == ":" }) else {
            self = .malformed
            return
        }
        let label = content[..<divider]
        let afterDivider = content[divider...].dropFirst()
        let valueEnd = Self.commentStart(in: afterDivider)
        var value = String(afterDivider[..<valueEnd])
        if value.utf8.contains(where: { $0 >= 0x80 }) {
            value.unicodeScalars.removeAll { $0 == Self.zeroWidthSpace }
        }
        self = .assignment(
            Assignment(
                name: Self.name(in: label), value: value.cleanedLine, label: label, trailer: line[valueEnd...]))
    }

    private static func isBlank(_ content: Substring) -> Bool {
        if let first = content.first, first.isASCII, first.isLetter { return false }
        let visible = content.cleanedLine
        return visible.isEmpty || visible.hasPrefix("#") || visible.hasPrefix(";")
            || visible.lowercased() == "[newsbell]"
    }

    /// `NewsAPI_Key` and `--newsapi-key` are both `newsapi-key`.
    private static func name(in label: Substring) -> String {
        let written = label.cleanedLine
        if written.utf8.allSatisfy((UInt8(ascii: "a")...UInt8(ascii: "z")).contains) { return written }
        let name = SettingValue.unquoted(written).lowercased().drop { $0 == "-" }
        return String(name).replacing("_", with: "-").replacing(" ", with: "-")
    }

    /// A `#` starts a comment only after a value and a space, outside quotes, so `C#` and `page#part` are safe.
    private static func commentStart(in text: Substring) -> Substring.Index {
        let hasHash = text.utf8.withContiguousStorageIfAvailable { $0.contains(UInt8(ascii: "#")) }
        guard hasHash != false else { return text.endIndex }
        let value = text.drop { $0 == " " }
        if value.first == "'", let closing = value.dropFirst().firstIndex(of: "'"),
            value[closing...].dropFirst().trimmed.isEmpty
        {
            return text.endIndex
        }
        var isQuoted = false
        var followsBackslash = false
        var valueEnd: Substring.Index?
        for index in text.indices where !text[index].isWhitespace {
            if text[index] == "#", !isQuoted, let valueEnd, valueEnd < index {
                return valueEnd
            }
            let isEscaped = isQuoted && followsBackslash
            followsBackslash = text[index] == "\\" && !followsBackslash
            if text.utf8[index] == UInt8(ascii: "\""), !isEscaped {
                isQuoted.toggle()
            }
            valueEnd = text.index(after: index)
        }
        return text.endIndex
    }
}
