import NewsbellModel
import NewsbellProviderKit
import NewsbellText
import NewsbellWidgets

/// Every setting: the reader's own, and then those of each service.
package struct SettingsTable: Sendable {
    private typealias Field<Value> = WritableKeyPath<Configuration, Value> & Sendable

    package let catalog: FeedCatalog
    package let all: [Setting]

    package let defaults: Configuration
    let roles: [Role]
    private let byName: [String: Setting]

    package init(catalog: FeedCatalog, keymap: Keymap, themes: ThemeCatalog) {
        self.catalog = catalog
        roles = themes.roles
        defaults = Configuration(catalog: catalog, keymap: keymap, theme: themes.themes.first?.theme ?? Theme())
        let own = [
            Self.feed(catalog),
            Self.tabs(catalog, defaults: defaults),
            Self.interval,
            Self.toggle(
                "stream", \.feeds.usesStream, defaults, "Let Hacker News push its changes, in place of frequent polls"),
            Self.bell,
            Self.rules("alert", \.feeds.alerts, catalog, "Ring for stories that match", example: "swift score>50"),
            Self.rules("mute", \.feeds.mutes, catalog, "Hide stories that match", example: "site:example.com"),
            Self.toggle("notify", \.notifies, defaults, "Send a desktop notification for each alert"),
            Self.text(
                "on-alert", \.alertCommand, "Run once for each alert, with the story as JSON on its standard input",
                example: "cat >>~/alerts.jsonl"),
            Self.toggle("hide-read", \.feeds.hidesRead, defaults, "Leave out the stories that you have read"),
            Self.choice("web-order", \.feeds.entryOrder, defaults, "Which entries of web feeds come first"),
            Self.text(
                "browser", \.browser, "Opens links, in place of $BROWSER; %s stands for the link",
                example: "firefox --new-tab %s"),
            Self.text(
                "player", \.player, "Plays audio and video, in place of mpv or else the browser", example: "vlc %s"),
            Self.text(
                "user-agent", \.userAgent, "The name that requests give, in place of newsbell's own",
                placeholder: "TEXT", example: "Mozilla/5.0"),
            Self.toggle("pictures", \.showsPictures, defaults, "Draw a story's own picture above its article"),
            Self.choice("graphics", \.graphics, defaults, "How to draw pictures; auto asks the terminal"),
            Self.split,
            Self.choice(
                "density", \.density, defaults,
                "One line a story, or a blank line between stories; auto goes by the pane's size"),
            .theme(themes),
            .color(themes),
            .bind(keymap),
            Self.toggle("mouse", \.usesMouse, defaults, "Take the wheel, and clicks on tabs, rows, folds and links"),
        ]
        all = own + catalog.options.map(Self.setting)
        byName = Dictionary(all.map { ($0.name, $0) }) { first, _ in first }
    }

    package func setting(named name: String) -> Setting? {
        byName[name]
    }

    private static func feed(_ catalog: FeedCatalog) -> Setting {
        Setting(
            name: "feed", placeholder: "FEED", summary: "The feed to start on", defaultValue: catalog.defaultFeed.name,
            choices: catalog.plainFeeds.map(\.name)
        ) { value, draft throws(UsageError) in
            draft.chosenFeed = try catalog.readFeed(value)
            return []
        }
    }

    private static func tabs(_ catalog: FeedCatalog, defaults: Configuration) -> Setting {
        Setting(
            name: "tabs", placeholder: "FEEDS",
            summary:
                "The tabs, comma-separated; while it is not set, subscribe, user and a NewsAPI key each add their own",
            defaultValue: defaults.feeds.tabs.map(\.name).joined(separator: ", ")
        ) { value, draft throws(UsageError) in
            draft.chosenTabs = try SettingValue.list(value, of: catalog.readFeed)
            return []
        }
    }

    private static var interval: Setting {
        Setting(
            name: "interval", placeholder: "SECONDS",
            summary: "Between polls of the list in front while there is no event stream, 1 or more",
            defaultValue: "3"
        ) { value, draft throws(UsageError) in
            draft.values.feeds.interval = try SettingValue.seconds(value)
            return []
        }
    }

    private static var bell: Setting {
        let modes = BellMode.allCases.map(\.rawValue)
        return Setting(
            name: "bell", placeholder: modes.joined(separator: "|"),
            summary: "Ring for arrivals and alerts, for alerts only, or never", defaultValue: "all", choices: modes
        ) { value, draft throws(UsageError) in
            draft.values.feeds.bell = try SettingValue.bellMode(value)
            return []
        }
    }

    private static var split: Setting {
        let modes = SplitMode.allCases.map(\.rawValue)
        return Setting(
            name: "split", placeholder: modes.joined(separator: "|"),
            summary: "Show the selected story beside the list; auto does from 160 columns", defaultValue: "auto",
            choices: modes
        ) { value, draft throws(UsageError) in
            if let isOn = try? SettingValue.toggle(value) {
                draft.values.split = isOn ? .on : .off
            } else {
                draft.values.split = try SettingValue.choice(value)
            }
            return []
        }
    }

    private static func choice<Choice: NamedChoice>(
        _ name: String, _ field: any Field<Choice>, _ defaults: Configuration, _ summary: String
    ) -> Setting {
        let choices = Choice.allCases.map(\.rawValue)
        return Setting(
            name: name, placeholder: choices.joined(separator: "|"), summary: summary,
            defaultValue: defaults[keyPath: field].rawValue, choices: choices
        ) { value, draft throws(UsageError) in
            draft.values[keyPath: field] = try SettingValue.choice(value)
            return []
        }
    }

    private static func text(
        _ name: String, _ field: any Field<String?>, _ summary: String, placeholder: String = "COMMAND", example: String
    ) -> Setting {
        Setting(name: name, placeholder: placeholder, summary: summary, example: example) { value, draft in
            draft.values[keyPath: field] = value.nonEmpty
            return []
        }
    }

    private static func toggle(
        _ name: String, _ field: any Field<Bool>, _ defaults: Configuration, _ summary: String
    ) -> Setting {
        Setting(
            name: name, placeholder: "on|off", summary: summary, defaultValue: defaults[keyPath: field] ? "on" : "off",
            choices: ["on", "off"]
        ) { value, draft throws(UsageError) in
            draft.values[keyPath: field] = try SettingValue.toggle(value)
            return []
        }
    }

    private static func rules(
        _ name: String, _ field: any Field<[Rule]>, _ catalog: FeedCatalog, _ summary: String, example: String
    ) -> Setting {
        Setting(
            name: name, placeholder: "RULE", summary: summary + "; repeatable", example: example,
            isRule: true, clearValues: { $0.values[keyPath: field] = [] },
            read: { value, draft throws(UsageError) in
                let rule = try readRule(value)
                draft.values[keyPath: field].append(rule)
                return rule.warnings + rule.feedNames.compactMap(catalog.warning)
            })
    }

    private static func readRule(_ text: String) throws(UsageError) -> Rule {
        do {
            return try Rule(text)
        } catch {
            throw UsageError(error.reason.maskingSecrets)
        }
    }

    private static func repeatedSetting(for option: ServiceOption) -> Setting {
        Setting(
            name: option.name, placeholder: option.placeholder, summary: option.summary + "; repeatable",
            example: option.example,
            clearValues: { $0.values.feeds.options[all: option] = [] },
            read: { value, draft throws(UsageError) in
                if let standard = try option.read(value) {
                    draft.values.feeds.options.add(standard, to: option)
                }
                return []
            })
    }

    private static func setting(for option: ServiceOption) -> Setting {
        guard !option.isRepeatable else { return repeatedSetting(for: option) }
        return Setting(
            name: option.name, placeholder: option.placeholder, summary: option.summary,
            defaultValue: option.defaultValue, choices: option.choices, secretVariable: option.secret?.variable
        ) { value, draft throws(UsageError) in
            draft.values.feeds.options[option] = try option.read(value)
            return []
        }
    }
}
