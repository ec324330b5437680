import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// One value that is given to a setting.
package struct SettingEntry: Sendable {
    enum Source: Sendable {
        case file(path: String, line: Int)
        case flag, prompt
    }

    let setting: Setting
    let value: String
    let source: Source

    var place: String {
        switch source {
        case .file(let path, let line): "\(path):\(line): \(setting.name)"
        case .flag: "--\(setting.name)"
        case .prompt: setting.name
        }
    }
}

/// The configuration, and all that it is made of: the file, over that the flags, and over both what the user has
/// changed while the reader runs. A change that would be a mistake is refused, and leaves everything as it was.
package struct LiveSettings: Sendable {
    private struct OwnChange {
        let change: SettingChange
        var isWritten: Bool = false
    }

    package let table: SettingsTable
    package private(set) var draft: ConfigurationDraft

    private let defaults: Configuration
    private let path: String
    private let flags: [SettingEntry]
    /// Values that no setting may replace, such as a key in the environment.
    private let finish: @Sendable (inout Configuration) -> Void
    private var text: SettingsText
    private var fileEntries: [SettingEntry]
    private var changes: [OwnChange] = []

    package init(
        table: SettingsTable, defaults: Configuration? = nil, text: SettingsText = SettingsText(""), path: String = "",
        invocation: Invocation? = nil, finish: @escaping @Sendable (inout Configuration) -> Void = { _ in }
    ) throws(UsageError) {
        self.table = table
        self.defaults = defaults ?? table.defaults
        self.text = text
        self.path = path
        self.finish = finish
        flags = invocation?.entries ?? []
        draft = ConfigurationDraft(defaults: self.defaults, catalog: table.catalog)
        fileEntries = try text.apply(to: &draft, table: table, path: path)
        try invocation?.apply(to: &draft)
        finish(&draft.values)
    }

    /// The values that hold for a setting now. There are none for one that has its default.
    package func values(of setting: Setting) -> [String] {
        let values = entries.filter { $0.setting.name == setting.name }.map(\.value)
        return setting.isRepeatable ? values : values.suffix(1)
    }

    package mutating func make(_ newChanges: [SettingChange]) throws(UsageError) {
        var changed = self
        changed.changes += newChanges.map { OwnChange(change: $0) }
        try changed.rebuild()
        self = changed
    }

    package mutating func noteWritten(_ written: [SettingChange]) {
        for change in written {
            let index = changes.firstIndex { $0.change == change && !$0.isWritten }
            index.map { changes[$0].isWritten = true }
        }
    }

    /// Returns whether the text differs from the last good one.
    package mutating func reload(_ newText: SettingsText) throws(UsageError) -> Bool {
        guard newText != text else { return false }
        var changed = self
        var trial = ConfigurationDraft(defaults: defaults, catalog: table.catalog)
        changed.text = newText
        changed.fileEntries = try newText.apply(to: &trial, table: table, path: path)
        changed.changes = changes.filter { isStillNeeded($0, beside: changed) }
        try changed.rebuild()
        self = changed
        return true
    }

    /// A change that is in the file has done its work, unless it is what wins over a flag. One that is not there holds for
    /// this run, or until an edit gives its setting another value.
    private func isStillNeeded(_ own: OwnChange, beside reloaded: LiveSettings) -> Bool {
        let name = own.change.name
        if isFlagged(name) { return true }
        if own.isWritten { return false }
        return table.setting(named: name)?.isRepeatable == true
            || reloaded.valuesInFile(of: name) == valuesInFile(of: name)
    }

    package func valuesInFile(of name: String) -> [String] {
        fileEntries.filter { $0.setting.name == name }.map(\.value)
    }

    /// `--feed` adds a tab, and so counts as a flag for the tabs.
    private func isFlagged(_ name: String) -> Bool {
        flags.contains { $0.setting.name == name || ($0.setting.name == "feed" && name == "tabs") }
    }

    private var entries: [SettingEntry] {
        let flagged = Set(flags.map(\.setting.name))
        let hasNewTabs = changes.contains { $0.change.name == "tabs" }
        var entries = fileEntries.filter { !flagged.contains($0.setting.name) }
        entries += flags.filter { !hasNewTabs || $0.setting.name != "feed" }
        for change in changes.map(\.change) {
            guard let setting = table.setting(named: change.name) else { continue }
            switch change.kind {
            case .set, .unset: entries.removeAll { $0.setting.name == change.name }
            case .add, .remove: entries.removeAll { $0.setting.name == change.name && $0.value == change.value }
            }
            if change.kind == .set || change.kind == .add {
                entries.append(SettingEntry(setting: setting, value: change.value, source: .prompt))
            }
        }
        return entries
    }

    private mutating func rebuild() throws(UsageError) {
        draft = ConfigurationDraft(defaults: defaults, catalog: table.catalog)
        for entry in entries {
            try entry.setting.apply(entry.value, from: entry.place, to: &draft)
        }
        finish(&draft.values)
    }
}
