import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// The text of a settings file, which can be applied to a configuration or edited in place.
package struct SettingsText: Equatable, Sendable {
    private static let mistakesShown: Int = 10

    /// Each line keeps its own line ending.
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
    @discardableResult
    package func apply(to draft: inout ConfigurationDraft, table: SettingsTable, path: String) throws(UsageError)
        -> [SettingEntry]
    {
        var entries: [SettingEntry] = []
        var mistakes: [String] = []
        for (number, line) in zip(1..., lines) {
            do {
                guard let entry = try Self.entry(in: line, number: number, table: table, path: path) else { continue }
                try entry.setting.apply(entry.value, from: entry.place, to: &draft)
                entries.append(entry)
            } catch {
                mistakes.append(error.message)
            }
        }
        guard mistakes.isEmpty else { throw UsageError(mistakes.prefix(Self.mistakesShown).joined(separator: "\n")) }
        return entries
    }

    /// Applies the changes, and leaves all other lines and all comments as they are.
    package mutating func make(_ changes: [SettingChange], table: SettingsTable) throws(UsageError) {
        try removeValues(changes, table: table)

        let statements = lines.compactMap { Self.statement(in: $0, table: table) }
        var values = Dictionary(statements.map { ($0.name, $0.value) }) { _, last in last }
        let assignments = changes.filter { $0.kind == .set }
        for change in assignments {
            values[change.name] = change.applied(toTabs: values[change.name], catalog: table.catalog).value
        }
        for name in assignments.map(\.name).withoutRepeats {
            set(name, to: try Self.spelling(of: SettingStatement(name: name, value: values[name] ?? ""), table: table))
        }
        // Another process may have added the same line meanwhile. A line that a later one overrides moves to the end.
        var latest = Dictionary(statements.map { ($0.subject, $0) }) { $1 }
        for added in changes.filter({ $0.kind == .add }).map(SettingStatement.init) where latest[added.subject] != added
        {
            if latest.updateValue(added, forKey: added.subject) != nil {
                lines.removeAll { Self.statement(in: $0, table: table) == added }
            }
            append(added.name, value: try Self.spelling(of: added, table: table))
        }
    }

    /// Whether both texts mean the same. Order matters only among the statements on one subject, such as a key's bindings.
    func hasSameSettings(as other: SettingsText, table: SettingsTable) -> Bool {
        let grouped = [self, other].map { text in
            Dictionary(grouping: text.lines.compactMap { Self.statement(in: $0, table: table) }, by: \.subject)
        }
        return grouped[0] == grouped[1]
    }

    /// An added value takes over the line of a removed one with the same subject, so that an edit stays in place.
    private mutating func removeValues(_ changes: [SettingChange], table: SettingsTable) throws(UsageError) {
        let removals = Set(changes.filter { $0.kind == .remove }.map(SettingStatement.init))
        let unsetNames = Set(changes.filter { $0.kind == .unset }.map(\.name))
        let additions = changes.filter { $0.kind == .add }.map(SettingStatement.init)
        var successors = Dictionary(additions.map { ($0.subject, $0) }) { first, _ in first }

        // An edit of the subject itself is one removal and one addition.
        if removals.count == 1, additions.count == 1, let removal = removals.first, removal.name == additions[0].name {
            successors = [removal.subject: additions[0]]
        }
        var remaining: [String] = []
        for line in lines {
            guard let statement = Self.statement(in: line, table: table),
                removals.contains(statement) || unsetNames.contains(statement.name),
                case .assignment(let assignment) = SettingsLine(line)
            else {
                remaining.append(line)
                continue
            }
            if let successor = successors.removeValue(forKey: statement.subject) {
                remaining.append(assignment.line(withValue: try Self.spelling(of: successor, table: table)))
            } else if let comment = assignment.commentLine {
                remaining.append(comment)
            }
        }
        lines = remaining
    }

    private static func statement(in line: String, table: SettingsTable) -> SettingStatement? {
        let entry = try? entry(in: line, number: 0, table: table, path: "")
        return entry.map { SettingStatement(name: $0.setting.name, value: $0.value) }
    }

    /// The value, in quotes if it would not otherwise read back the same.
    private static func spelling(of wanted: SettingStatement, table: SettingsTable) throws(UsageError) -> String {
        for spelling in [wanted.value, "\"\(wanted.value)\"", "'\(wanted.value)'"] {
            if statement(in: "\(wanted.name) = \(spelling)", table: table) == wanted { return spelling }
        }
        throw UsageError("this value of \(wanted.name) cannot be written so that it reads back the same")
    }

    /// Changes the last line that sets `name`, or adds one.
    package mutating func set(_ name: String, to value: String) {
        for (index, line) in lines.enumerated().reversed() {
            guard case .assignment(let assignment) = SettingsLine(line), assignment.name == name else { continue }
            lines[index] = assignment.line(withValue: value)
            return
        }
        append(name, value: value)
    }

    private mutating func append(_ name: String, value: String) {
        let ending = lines.first?.last.flatMap { $0.isNewline ? String($0) : nil } ?? "\n"
        if lines.last?.last?.isNewline == false {
            lines[lines.count - 1] += ending
        }
        lines.append("\(name) = \(value)\(ending)")
    }

    /// Nil for a line that sets nothing.
    private static func entry(in line: String, number: Int, table: SettingsTable, path: String) throws(UsageError)
        -> SettingEntry?
    {
        switch SettingsLine(line) {
        case .blank:
            return nil
        case .malformed:
            // The line is not quoted back, since it may be a key that was pasted by itself.
            throw UsageError("\(path):\(number): expected name = value")
        case .assignment(let assignment):
            guard let setting = table.setting(named: assignment.name) else {
                let nearest = table.all.map(\.name).nearest(to: assignment.name)
                let advice = nearest.map { "did you mean \($0)?" } ?? "`newsbell config` lists them"
                throw UsageError("\(path):\(number): unknown setting \"\(assignment.name.limited(to: 24))\"; \(advice)")
            }
            return SettingEntry(
                setting: setting, value: setting.value(writtenAs: assignment.value),
                source: .file(path: path, line: number))
        }
    }
}

/// A setting's name and one value, without the way they are written.
struct SettingStatement: Hashable {
    let name: String
    let value: String

    /// The statement with only the first word of its value, such as a subscription's address.
    var subject: SettingStatement {
        SettingStatement(name: name, value: String(value.prefix { $0 != " " }).withoutPassword)
    }
}

extension SettingStatement {
    init(_ change: SettingChange) {
        self.init(name: change.name, value: change.value)
    }
}

extension SettingChange {
    fileprivate func applied(toTabs written: String?, catalog: FeedCatalog) -> SettingChange {
        guard let toggledTab, let written, let inFile = try? SettingValue.list(written, of: catalog.readFeed),
            let inReader = try? SettingValue.list(value, of: catalog.readFeed)
        else { return self }
        var tabs = inFile.filter { $0 != toggledTab }
        if let place = inReader.firstIndex(of: toggledTab) {
            tabs.insert(toggledTab, at: tabs.firstIndex(where: inReader[place...].contains) ?? tabs.endIndex)
        }
        return tabs.isEmpty
            ? self : SettingChange(name: name, value: SettingValue.text(ofList: tabs.map(\.unmaskedName)))
    }
}
