import NewsbellApp
import NewsbellHackerNewsFeeds
import NewsbellModel
import NewsbellNewsAPI
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellScreens
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

// Short names for what the tests use most.

extension Feed {
    static let news = named("news")
    static let top = named("top")
    static let ask = named("ask")
    static let digest = named("digest")

    static let replies = named("replies")

    static func search(_ words: String) -> Feed { named("search:\(words)") }
    static func source(_ id: String) -> Feed { named("source:\(id)") }
    static func headlines(_ category: NewsCategory?) -> Feed { (category ?? .general).headlines }

    static func named(_ name: String) -> Feed {
        guard let feed = FeedCatalog.installed.feed(named: name) else { preconditionFailure("No feed \(name)") }
        return feed
    }
}

extension StoryID {
    static func item(_ number: Int) -> StoryID { StoryID(hackerNewsItem: number) }
    static func article(_ url: String) -> StoryID { StoryID(service: .newsAPI, key: url) }
}

extension Story {
    static func item(_ number: Int, _ title: String = "A story") -> Story {
        Story(hackerNewsItem: number, title: title)
    }
}

extension Configuration {
    static func standard(tabs: [Feed]) -> Configuration {
        var configuration = SettingsTable.installed.defaults
        configuration.feeds.tabs = tabs
        configuration.firstFeed = tabs[0]
        return configuration
    }
}

extension LiveSettings {
    /// Settings whose file names the configuration's tabs, and whose defaults are the rest of it.
    static func standard(_ configuration: Configuration) -> LiveSettings {
        let tabs = configuration.feeds.tabs.map(\.name)
        let start = tabs[0] == "news" ? "" : "feed = \(tabs[0])\n"
        let subscriptions = configuration.feeds.options[all: .subscribe].map { "subscribe = \($0)\n" }
        let text = SettingsText("tabs = \(tabs.joined(separator: ", "))\n" + start + subscriptions.joined())
        var configuration = configuration
        configuration.feeds.options[all: .subscribe] = []
        guard let settings = try? LiveSettings(table: .installed, defaults: configuration, text: text) else {
            preconditionFailure("No tabs \(tabs)")
        }
        return settings
    }
}

extension TimeFormatter {
    static func utc(_ now: ClockReading = ManualClock.start) -> TimeFormatter { TimeFormatter(now: now) { _ in 0 } }
}

extension Frame {
    var text: String { lines.map(\.text.withoutTrailingSpace).joined(separator: "\n") }
}

func rules(_ texts: String...) -> [Rule] {
    texts.map { text in
        guard let rule = try? Rule(text) else { preconditionFailure("No rule: \(text)") }
        return rule
    }
}
