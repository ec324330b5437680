import NewsModel
import ServiceKit
import Text

/// The text of a settings file: `name = value` lines, read as their writer meant them.
package struct SettingsText: Equatable, Sendable {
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

    /// Every line that the changes are not about stays as it is.
    package mutating func make(_ changes: [SettingChange], table: SettingsTable) throws(UsageError) {
        func nameAndValue(in line: String) -> [String]? {
            (try? Self.entry(in: line, number: 0, table: table, path: "")).map { [$0.setting.name, $0.value] }
        }
        let removals = Set(changes.filter { $0.kind == .remove }.map { [$0.name, $0.value] })
        let unsetNames = Set(changes.filter { $0.kind == .unset }.map(\.name))
        lines.removeAll { line in
            nameAndValue(in: line).map { removals.contains($0) || unsetNames.contains($0[0]) } ?? false
        }

        // Another pane may have added the same meanwhile.
        var present = Set(lines.compactMap(nameAndValue))
        for wanted in changes where wanted.kind == .set || wanted.kind == .add {
            let current = lines.compactMap(nameAndValue).last { $0[0] == wanted.name }
            let change = wanted.applied(toTabs: current?[1], catalog: table.catalog)
            let spellings = [change.value, "\"\(change.value)\"", "'\(change.value)'"]
            guard
                let written = spellings.first(where: {
                    nameAndValue(in: "\(change.name) = \($0)") == [change.name, change.value]
                })
            else { throw UsageError("this value of \(change.name) cannot be written so that it reads back the same") }
            if change.kind == .set {
                set(change.name, to: written)
            } else if present.insert([change.name, change.value]).inserted {
                append(change.name, value: written)
            }
        }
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

extension SettingChange {
    fileprivate func applied(toTabs written: String?, catalog: FeedCatalog) -> SettingChange {
        guard let toggledTab, let written, let inFile = try? SettingValue.list(written, of: catalog.readFeed),
            let inPane = try? SettingValue.list(value, of: catalog.readFeed)
        else { return self }
        let tabs =
            inPane.contains(toggledTab) ? (inFile + [toggledTab]).withoutRepeats : inFile.filter { $0 != toggledTab }
        return tabs.isEmpty
            ? self : SettingChange(name: name, value: SettingValue.text(ofList: tabs.map(\.unmaskedName)))
    }
}
