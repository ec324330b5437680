import NewsbellModel
import NewsbellProviderKit
import NewsbellText
import NewsbellWidgets

/// Whether the list has a pane beside it.
package enum SplitMode: String, CaseIterable, Sendable {
    /// In a wide window.
    case auto
    case on, off
}

/// How much room a story gets in a list.
package enum Density: String, CaseIterable, Sendable {
    /// By the size of the pane.
    case auto
    case compact, roomy
}

/// How pictures are drawn.
package enum GraphicsMode: String, CaseIterable, Sendable {
    /// By what the terminal says it can do.
    case auto
    case kitty, sixel, text
}

/// Everything that the user can set, as one value, which can be replaced while the reader runs.
package struct Configuration: Equatable, Sendable {
    /// The feed that the reader opens on, and that `list` and `watch` print. Always one of the tabs.
    package var firstFeed: Feed
    package var feeds: FeedConfiguration
    package var notifies: Bool = false
    package var browser: String?
    package var player: String?
    package var userAgent: String?
    package var showsPictures: Bool = true
    package var graphics: GraphicsMode = .auto
    package var split: SplitMode = .auto
    package var density: Density = .auto
    package var usesMouse: Bool = false
    package var alertCommand: String?
    package var keymap: Keymap
    package var theme: Theme

    package init(catalog: FeedCatalog, keymap: Keymap = Keymap(), theme: Theme = Theme()) {
        firstFeed = catalog.defaultFeed
        feeds = FeedConfiguration(tabs: catalog.defaultTabs(options: ServiceOptions()))
        self.keymap = keymap
        self.theme = theme
    }
}

/// A configuration while the settings file and the flags are being applied to it.
package struct ConfigurationDraft: Sendable {
    package var values: Configuration
    /// The default tabs depend on other settings, so they are filled in last.
    package internal(set) var chosenTabs: [Feed]?
    package internal(set) var chosenFeed: Feed?
    /// Styles from `color` lines, which win over the theme whichever is set first.
    var styles: [Role: Style] = [:]
    /// Warnings about values that are accepted but probably do not do what was meant.
    var lineWarnings: [String] = []
    private let catalog: FeedCatalog

    package init(defaults: Configuration, catalog: FeedCatalog) {
        values = defaults
        self.catalog = catalog
    }

    /// The tabs, without the extra one that the `feed` setting may add.
    package var tabsBySetting: [Feed] { chosenTabs ?? catalog.defaultTabs(options: values.feeds.options) }

    package var configuration: Configuration {
        var configuration = values
        configuration.theme.styles.merge(styles) { $1 }
        let tabs = tabsBySetting
        let usualFeed = tabs.contains(catalog.defaultFeed) ? catalog.defaultFeed : tabs.first
        configuration.firstFeed = chosenFeed ?? usualFeed ?? catalog.defaultFeed
        configuration.feeds.tabs = tabs.contains(configuration.firstFeed) ? tabs : [configuration.firstFeed] + tabs
        configuration.feeds.watched = catalog.watchedFeeds(in: configuration.feeds)
        return configuration
    }

    /// A hint for each tab that the options would have added since `earlier`, had the user not set `tabs`.
    package func hintsAboutMissingTabs(since earlier: ServiceOptions) -> [String] {
        let earlierTabs = catalog.defaultTabs(options: earlier)
        let missing = catalog.defaultTabs(options: values.feeds.options).filter { tab in
            !earlierTabs.contains(tab) && !tabsBySetting.contains { $0.kind === tab.kind }
        }
        return missing.map { "To see \($0.name), add it to tabs: that setting names all the tabs there are" }
    }

    package var warnings: [String] {
        let feeds = configuration.feeds
        let tabs = feeds.tabs + feeds.watched
        let unwatched = values.feeds.alerts.flatMap(\.wantedFeedNames).filter { name in
            // A web feed's entries match in any tab of web feeds that shows them.
            let isOfWebFeeds = catalog.kind(in: name)?.pace == .ownSchedule
            return catalog.kind(in: name) != nil
                && !tabs.contains { $0.isMeant(by: name) || (isOfWebFeeds && $0.kind.pace == .ownSchedule) }
        }
        let ruleWarnings =
            unwatched.map { "alert: feed:\($0) matches nothing until \($0) is one of the tabs" }
            + unknownGroups.map {
                "feed:\($0) matches nothing, since there is no such group; a name with spaces needs quotes"
            }
        return (lineWarnings + values.keymap.warnings + ruleWarnings).map(\.maskingSecrets)
    }

    /// The names in `feed:` terms of groups that have no subscription.
    private var unknownGroups: [String] {
        (values.feeds.alerts + values.feeds.mutes).flatMap(\.feedNames).withoutRepeats.filter { name in
            guard let feed = catalog.feed(named: name), feed.argument != nil else { return false }
            return feed.kind.libraryList?(feed, values.feeds.options).sources?.isEmpty == true
        }
    }
}
