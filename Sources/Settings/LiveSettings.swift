import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// One value of a setting, and where it came from.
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

/// The configuration and its three layers: the file, the flags over that, and the changes made in the running reader
/// over both. An invalid change is refused, and leaves everything as it was.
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
    /// Applies the values that win over every layer, such as a key in the environment.
    private let finish: @Sendable (inout Configuration) -> Void
    private var text: SettingsText
    private var fileEntries: [SettingEntry]
    private var changes: [OwnChange] = []
    private var serverFeeds: [ServerFeed] = []
    private var hasSaves: Bool = false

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

    /// The current values of a setting. Empty if the setting has its default.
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

    package mutating func take(serverFeeds feeds: [ServerFeed]) {
        serverFeeds = feeds
        draft.values.feeds.options.serverFeeds = feeds
    }

    package mutating func noteSaves() {
        hasSaves = true
        draft.values.feeds.options.hasSaves = true
    }

    package mutating func noteWritten(_ written: [SettingChange]) {
        var counts = Dictionary(written.map { ($0, 1) }, uniquingKeysWith: +)
        for index in changes.indices where !changes[index].isWritten {
            guard let count = counts[changes[index].change], count > 0 else { continue }
            counts[changes[index].change] = count - 1
            changes[index].isWritten = true
        }
    }

    /// Returns whether the text differs from the last good one.
    package mutating func reload(_ newText: SettingsText) throws(UsageError) -> Bool {
        guard newText != text else { return false }
        var changed = self
        var trial = ConfigurationDraft(defaults: defaults, catalog: table.catalog)
        changed.text = newText
        changed.fileEntries = try newText.apply(to: &trial, table: table, path: path)
        let names = Set(changes.map(\.change.name))
        let editedNames = names.filter { changed.valuesInFile(of: $0) != valuesInFile(of: $0) }
        changed.changes = changes.filter { isStillNeeded($0, wasEditedInFile: editedNames.contains($0.change.name)) }
        try changed.rebuild()
        self = changed
        return true
    }

    /// A written change is dropped, unless it overrides a flag. An unwritten one lasts for this run, or until an edit
    /// of the file gives its setting another value.
    private func isStillNeeded(_ own: OwnChange, wasEditedInFile: Bool) -> Bool {
        let name = own.change.name
        if isFlagged(name) { return true }
        if own.isWritten { return false }
        return table.setting(named: name)?.isRepeatable == true || !wasEditedInFile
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

        // Going from the newest change to the oldest finds what is overridden in one pass.
        var overriddenNames: Set<String> = []
        var overriddenValues: Set<SettingStatement> = []
        func isOverridden(_ name: String, _ value: String) -> Bool {
            overriddenNames.contains(name) || overriddenValues.contains(SettingStatement(name: name, value: value))
        }
        var added: [SettingEntry] = []
        for change in changes.reversed().map(\.change) {
            guard let setting = table.setting(named: change.name) else { continue }
            if change.kind == .set || change.kind == .add, !isOverridden(change.name, change.value) {
                added.append(SettingEntry(setting: setting, value: change.value, source: .prompt))
            }
            switch change.kind {
            case .set, .unset: overriddenNames.insert(change.name)
            case .add, .remove: overriddenValues.insert(SettingStatement(change))
            }
        }
        return entries.filter { !isOverridden($0.setting.name, $0.value) } + added.reversed()
    }

    private mutating func rebuild() throws(UsageError) {
        draft = ConfigurationDraft(defaults: defaults, catalog: table.catalog)
        for entry in entries {
            try entry.setting.apply(entry.value, from: entry.place, to: &draft)
        }
        draft.values.feeds.options.serverFeeds = serverFeeds
        draft.values.feeds.options.hasSaves = hasSaves
        finish(&draft.values)
    }
}
