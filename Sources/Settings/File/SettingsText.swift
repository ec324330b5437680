import NewsModel
import Text

/// The text of a settings file: `name = value` lines, read as their writer meant them.
package struct SettingsText {
    private static let mistakesShown: Int = 10

    /// Each with its own line ending.
    private var lines: [String] = []

    package init(_ text: String) {
        var rest = text[...]
        while !rest.isEmpty {
            // Skipping the printable ASCII by bytes is much quicker than by characters.
            let plainEnd = rest.utf8.firstIndex { !(0x20..<0x7F).contains($0) } ?? rest.endIndex
            let end = rest[plainEnd...].firstIndex(where: \.isNewline).map(rest.index(after:)) ?? rest.endIndex
            lines.append(String(rest[..<end]))
            rest = rest[end...]
        }
    }

    package var text: String { lines.joined() }

    /// Messages name each mistake by `path` and line.
    package func apply(to draft: inout ConfigurationDraft, table: SettingsTable, path: String) throws(UsageError) {
        var mistakes: [String] = []
        for (number, line) in zip(1..., lines) {
            do {
                try Self.apply(line, from: "\(path):\(number)", to: &draft, table: table)
            } catch {
                mistakes.append(error.message)
            }
        }
        guard mistakes.isEmpty else { throw UsageError(mistakes.prefix(Self.mistakesShown).joined(separator: "\n")) }
    }

    package mutating func make(_ changes: [SettingChange]) {
        for change in changes where change.kind == .set {
            set(change.name, to: change.value)
        }
        let removals = Set(changes.filter { $0.kind == .remove }.map { [$0.name, $0.value] })
        lines.removeAll { Self.nameAndValue(in: $0).map(removals.contains) ?? false }

        // Another pane may have added the same meanwhile.
        var present = Set(lines.compactMap(Self.nameAndValue))
        for change in changes where change.kind == .add && present.insert([change.name, change.value]).inserted {
            append(change.name, value: change.value)
        }
    }

    private static func nameAndValue(in line: String) -> [String]? {
        guard case .assignment(let assignment) = SettingsLine(line) else { return nil }
        return [assignment.name, SettingValue.unquoted(assignment.value)]
    }

    /// Changes the line that decides `name`, or adds one. Every other byte stays.
    package mutating func set(_ name: String, to value: String) {
        for (index, line) in lines.enumerated().reversed() {
            guard case .assignment(let assignment) = SettingsLine(line), assignment.name == name else { continue }
            lines[index] = assignment.line(withValue: value)
            return
        }
        append(name, value: value)
    }

    private mutating func append(_ name: String, value: String) {
        let ending = lines.first?.filter(\.isNewline).nonEmpty ?? "\n"
        if lines.last?.last?.isNewline == false {
            lines[lines.count - 1] += ending
        }
        lines.append("\(name) = \(value)\(ending)")
    }

    private static func apply(
        _ line: String, from place: @autoclosure () -> String, to draft: inout ConfigurationDraft, table: SettingsTable
    ) throws(UsageError) {
        switch SettingsLine(line) {
        case .blank:
            break
        case .malformed:
            // The line is not quoted back, since it may be a key that was pasted by itself.
            throw UsageError("\(place()): expected name = value")
        case .assignment(let assignment):
            guard let setting = table.setting(named: assignment.name) else {
                let nearest = table.all.map(\.name).nearest(to: assignment.name)
                let advice = nearest.map { "did you mean \($0)?" } ?? "`newsbell config` lists them"
                throw UsageError("\(place()): unknown setting \"\(assignment.name.limited(to: 24))\"; \(advice)")
            }
            try setting.apply(value(of: assignment, for: setting), from: "\(place()): \(setting.name)", to: &draft)
        }
    }

    /// Quotes around a value only mark its ends. But around a rule, double quotes make a phrase, unless they hold
    /// terms that no title would.
    private static func value(of assignment: SettingsLine.Assignment, for setting: Setting) -> String {
        let unquoted = SettingValue.unquoted(assignment.value)
        let isPhrase = setting.isRule && !assignment.value.hasPrefix("'") && !Rule.hasLabelledTerm(unquoted)
        return isPhrase ? assignment.value : unquoted
    }
}
