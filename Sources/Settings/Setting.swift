import Feeds
import Text

/// One row of the table behind the flags, the settings file, `--help`, the completions and the manual.
package struct Setting: Sendable {
    package let name: String
    package let placeholder: String
    package let summary: String
    /// As it would be written in the file; nil if there is none.
    package var defaultValue: String?
    package var choices: [String] = []
    package var isRepeatable: Bool = false
    /// A secret, which as a flag would show in the process list.
    package var isFileOnly: Bool = false
    let apply: @Sendable (inout Settings, String) throws(UsageError) -> Void

    package static func named(_ name: String) -> Setting? { all.first { $0.name == name } }

    package static let all: [Setting] = [
        Setting(
            name: "feed", placeholder: "FEED", summary: "The feed to start on", defaultValue: "news",
            choices: Feed.plainFeeds.map(\.name)
        ) { settings, value throws(UsageError) in settings.feed = try Value.feed(value) },
        Setting(
            name: "tabs", placeholder: "FEEDS",
            summary: "The tabs, comma-separated; a NewsAPI key adds headlines and digest",
            defaultValue: "news, top, best, ask, show, jobs, recap, saved"
        ) { settings, value throws(UsageError) in settings.tabs = try Value.list(value, of: Value.feed) },
        Setting(
            name: "interval", placeholder: "SECONDS", summary: "Between polls of the current list, 1 or more",
            defaultValue: "3"
        ) {
            settings, value throws(UsageError) in settings.interval = try Value.seconds(value)
        },
        toggle("stream", \.usesStream, "Let the service's event stream wake the poller"),
        choice("bell", \.bell, "Ring for arrivals and alerts, for alerts only, or never"),
        rules("alert", \.alerts, "Ring for stories that match; repeatable"),
        rules("mute", \.mutes, "Hide stories that match; repeatable"),
        toggle("notify", \.notifies, "Send a desktop notification for each alert"),
        Setting(
            name: "browser", placeholder: "COMMAND",
            summary: "Opens links, in place of $BROWSER; %s stands for the link"
        ) {
            settings, value in settings.browser = value.nonEmpty
        },
        Setting(
            name: "country", placeholder: "CC", summary: "The country of headlines, digest and sources",
            defaultValue: "us",
            choices: NewsPreferences.countries
        ) { settings, value throws(UsageError) in settings.preferences.country = try Value.country(value) },
        Setting(
            name: "categories", placeholder: "LIST", summary: "The digest's sections, comma-separated",
            defaultValue: "general, technology, science", choices: NewsCategory.allCases.map(\.rawValue)
        ) { settings, value throws(UsageError) in
            settings.preferences.categories = try Value.list(value, of: Value.choice)
        },
        choice("recency", \.preferences.recency, "How old the digest's articles may be"),
        toggle("pictures", \.showsPictures, "Draw an article's picture in its details"),
        Setting(
            name: "newsapi-key", placeholder: "KEY", summary: "The NewsAPI key; NEWSAPI_KEY wins over it",
            isFileOnly: true
        ) {
            settings, value throws(UsageError) in settings.newsAPIKey = try Value.key(value)
        },
        Setting(
            name: "newsapi-budget", placeholder: "N", summary: "NewsAPI requests a day, for all panes together",
            defaultValue: "100"
        ) {
            settings, value throws(UsageError) in settings.newsAPIBudget = try Value.count(value, from: 2)
        },
    ]

    private typealias Path<Field> = WritableKeyPath<Settings, Field> & Sendable

    private static func toggle(_ name: String, _ path: any Path<Bool>, _ summary: String) -> Setting {
        Setting(
            name: name, placeholder: "on|off", summary: summary, defaultValue: Settings()[keyPath: path] ? "on" : "off",
            choices: ["on", "off"]
        ) { settings, value throws(UsageError) in settings[keyPath: path] = try Value.toggle(value) }
    }

    private static func choice<Choice: NamedChoice>(_ name: String, _ path: any Path<Choice>, _ summary: String)
        -> Setting
    {
        let choices = Choice.allCases.map(\.rawValue)
        return Setting(
            name: name, placeholder: choices.joined(separator: "|"), summary: summary,
            defaultValue: Settings()[keyPath: path].rawValue, choices: choices
        ) { settings, value throws(UsageError) in settings[keyPath: path] = try Value.choice(value) }
    }

    private static func rules(_ name: String, _ path: any Path<[Rule]>, _ summary: String) -> Setting {
        Setting(name: name, placeholder: "RULE", summary: summary, isRepeatable: true) {
            settings, value throws(UsageError) in
            settings[keyPath: path].append(try Value.rule(value))
        }
    }
}
