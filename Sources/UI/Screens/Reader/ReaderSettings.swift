import NewsbellEngine
import NewsbellModel
import NewsbellProviderKit
import NewsbellSettings
import NewsbellText

/// The settings, including changes made in the reader, and the temporary tabs of this run.
struct ReaderSettings {
    private struct TemporaryTab {
        let feed: Feed
        let replaced: Feed?
    }

    /// What an undo needs in order to bring a tab back.
    private struct ClosedTab {
        /// The tabs after it. Nil for a temporary tab.
        let followers: [Feed]?
        let hadDefaultTabs: Bool
        let wasStartFeed: Bool
    }

    private(set) var live: LiveSettings
    private(set) var configuration: Configuration
    /// The current error in the settings file, if any.
    private(set) var mistake: String?
    private var passingTabs: [TemporaryTab] = []
    private var closedTabs: [Feed: ClosedTab] = [:]

    init(_ live: LiveSettings) {
        self.live = live
        configuration = live.draft.configuration
    }

    /// Applies the changes and returns the intent to save them. Any new warning is shown instead of the receipt.
    mutating func change(_ changes: [SettingChange], receipt: Message? = nil) throws(UsageError) -> [Intent] {
        let earlierWarnings = live.draft.warnings
        let earlierOptions = configuration.feeds.options
        try live.make(changes)
        update()
        let saving: [Intent] = changes.isEmpty ? [] : [.effect(.saveSettings(changes))]
        let warnings =
            live.draft.warnings.filter { !earlierWarnings.contains($0) }
            + live.draft.hintsAboutMissingTabs(since: earlierOptions)
        guard warnings.isEmpty else { return saving + [.notice(warnings.joined(separator: "\n"))] }
        return saving + [receipt].compactMap { $0.map(Intent.remark) }
    }

    mutating func change(optionsTo options: ServiceOptions) -> [Intent] {
        let changes = SettingChange.all(from: configuration.feeds.options, to: options, of: live.table.catalog.options)
        let requests = ServerRequest.all(from: configuration.feeds.options.serverFeeds, to: options.serverFeeds)
        take(serverFeeds: options.serverFeeds)
        return requests.map { .effect(.store(.requested($0))) } + ((try? change(changes)) ?? [])
    }

    mutating func take(serverFeeds: [ServerFeed]) {
        live.take(serverFeeds: serverFeeds)
        update()
    }

    /// Once `saved` has its tab, it keeps it for the run, so that the tab cannot vanish under the cursor.
    mutating func noteSaves(in snapshot: Snapshot) {
        guard snapshot.hasSaves, !configuration.feeds.options.hasSaves else { return }
        live.noteSaves()
        update()
    }

    /// Changes the bell mode for this run only, without saving it.
    mutating func setBell(_ mode: BellMode) {
        _ = try? change([SettingChange(name: "bell", value: mode.rawValue)])
    }

    mutating func noteWritten(_ changes: [SettingChange]) {
        live.noteWritten(changes)
    }

    mutating func reload(_ text: Result<SettingsText, UsageError>) -> [Intent] {
        let earlierWarnings = live.draft.warnings
        let earlierOptions = configuration.feeds.options
        do {
            let hasChanged = try live.reload(try text.get())
            mistake = nil
            guard hasChanged else { return [] }
        } catch {
            mistake = String(error.message.prefix { $0 != "\n" }) + " (the last good settings stay)"
            return []
        }
        update()
        // Compare by suffix, because a warning already shown by the prompt comes back prefixed with the file's name.
        let warnings =
            live.draft.warnings.filter { warning in !earlierWarnings.contains(where: warning.hasSuffix) }
            + live.draft.hintsAboutMissingTabs(since: earlierOptions)
        let isAnyMended = live.draft.warnings.count < earlierWarnings.count
        return warnings.isEmpty && !isAnyMended ? [] : [.notice(warnings.joined(separator: "\n").nonEmpty)]
    }

    /// Opens a temporary tab for the feed unless it has a tab. The new tab takes the place of `replaced`, if given.
    mutating func show(_ feed: Feed, replacing replaced: Feed?) {
        guard !configuration.feeds.tabs.contains(feed) else { return }
        passingTabs.append(TemporaryTab(feed: feed, replaced: replaced))
        update()
    }

    mutating func keepAsTab(_ shown: Feed?) -> [Intent] {
        guard let feed = shown.flatMap(live.table.catalog.tab) else {
            return [.remark("There is no feed here to keep")]
        }
        let tabs = live.draft.tabsBySetting
        guard !tabs.contains(feed) else { return [.remark("\(feed.name) is a tab already")] }
        let keeping = Self.change(settingTabsTo: tabs + [feed], toggling: feed)
        return (try? change([keeping], receipt: "\(feed.name) is kept as a tab")) ?? []
    }

    mutating func closeTab(_ feed: Feed) -> [Intent] {
        let shown = configuration.feeds.tabs
        guard shown.count > 1 else { return [.remark("The last tab cannot be closed")] }
        let neighbour = shown.element(feed == shown.last ? -1 : 1, after: feed)
        passingTabs.removeAll { $0.feed == feed }

        let tabs = live.draft.tabsBySetting
        closedTabs[feed] = ClosedTab(
            followers: tabs.firstIndex(of: feed).map { Array(tabs[$0...]) },
            hadDefaultTabs: live.draft.chosenTabs == nil,
            wasStartFeed: live.draft.chosenFeed == feed && !live.valuesInFile(of: "feed").isEmpty)

        var changes: [SettingChange] = []
        if tabs.contains(feed) {
            let remaining = tabs.filter { $0 != feed }
            changes.append(Self.change(settingTabsTo: remaining.isEmpty ? [neighbour] : remaining, toggling: feed))
        }
        // The start feed always gets a tab, so closing that tab must unset `feed`.
        if live.draft.chosenFeed == feed {
            changes.append(SettingChange(name: "feed", value: "", kind: .unset))
        }

        let receipt: Message = "Closed \(feed.name); \(keyOf: .undo) takes it back"
        return [.showTab(neighbour, replacing: nil), .effect(.feed(.noteClosedTab(feed)))]
            + ((try? change(changes, receipt: receipt)) ?? [])
    }

    /// Starts from the present tabs, which this or another process may have changed since the closing.
    mutating func reopenTab(_ feed: Feed) -> [Intent] {
        let closed = closedTabs.removeValue(forKey: feed)
        var changes = closed?.wasStartFeed == true ? [SettingChange(name: "feed", value: feed.unmaskedName)] : []
        if let closed, let followers = closed.followers {
            var tabs = live.draft.tabsBySetting.filter { $0 != feed }
            tabs.insert(feed, at: tabs.firstIndex(where: followers.contains) ?? tabs.endIndex)
            let isDefault =
                closed.hadDefaultTabs && tabs == live.table.catalog.defaultTabs(options: configuration.feeds.options)
            changes.append(
                isDefault
                    ? SettingChange(name: "tabs", value: "", kind: .unset)
                    : Self.change(settingTabsTo: tabs, toggling: feed))
        }
        return ((try? change(changes, receipt: "\(feed.name) is back")) ?? []) + [.showTab(feed, replacing: nil)]
    }

    private static func change(settingTabsTo tabs: [Feed], toggling feed: Feed) -> SettingChange {
        var change = SettingChange(name: "tabs", value: SettingValue.text(ofList: tabs.map(\.unmaskedName)))
        change.toggledTab = feed
        return change
    }

    private mutating func update() {
        configuration = live.draft.configuration
        for tab in passingTabs where !configuration.feeds.tabs.contains(tab.feed) {
            if let index = configuration.feeds.tabs.firstIndex(where: { $0 == tab.replaced }) {
                configuration.feeds.tabs[index] = tab.feed
            } else {
                configuration.feeds.tabs.append(tab.feed)
            }
        }
    }
}
