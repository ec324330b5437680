import NewsModel
import ServiceKit
import Settings
import Text

/// The settings, and the tabs that were opened for this run only.
struct ReaderSettings {
    private struct PassingTab {
        let feed: Feed
        let replaced: Feed?
    }

    private(set) var live: LiveSettings
    private(set) var configuration: Configuration
    private var passingTabs: [PassingTab] = []

    init(_ live: LiveSettings) {
        self.live = live
        configuration = live.draft.configuration
    }

    /// Returns the warnings that the changes have brought.
    mutating func make(_ changes: [SettingChange]) throws(UsageError) -> [String] {
        let before = live.draft.warnings
        try live.make(changes)
        update()
        return live.draft.warnings.filter { !before.contains($0) }
    }

    /// Returns the warnings that the text has brought.
    mutating func reload(_ text: SettingsText) throws(UsageError) -> [String] {
        let before = live.draft.warnings
        guard try live.reload(text) else { return [] }
        update()
        // One that the prompt has given already comes back with the name of the file before it.
        return live.draft.warnings.filter { warning in !before.contains(where: warning.hasSuffix) }
    }

    /// If there is no tab for the feed, it takes the place of the other, or is added.
    mutating func show(_ feed: Feed, replacing replaced: Feed?) {
        guard !configuration.feeds.tabs.contains(feed) else { return }
        passingTabs.append(PassingTab(feed: feed, replaced: replaced))
        update()
    }

    /// What makes it a tab for good. It is nothing for one that is.
    func changes(keeping feed: Feed) -> [SettingChange] {
        let tabs = live.draft.tabsBySetting
        return tabs.contains(feed) ? [] : [Self.change(settingTabsTo: tabs + [feed], toggling: feed)]
    }

    /// It returns what must be changed if the tab is one for good. There must be another.
    mutating func close(_ feed: Feed) -> [SettingChange] {
        passingTabs.removeAll { $0.feed == feed }
        let others = configuration.feeds.tabs.filter { $0 != feed }
        update()
        let tabs = live.draft.tabsBySetting
        let remaining = tabs.filter { $0 != feed }
        var changes =
            tabs.contains(feed)
            ? [Self.change(settingTabsTo: remaining.isEmpty ? others : remaining, toggling: feed)] : []
        // The feed to start on is always a tab.
        if live.draft.chosenFeed == feed {
            changes.append(SettingChange(name: "feed", value: "", kind: .unset))
        }
        return changes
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
