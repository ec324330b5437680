import Text

/// The texts that are made from the tables of commands and settings.
package enum Usage {
    package static let tagline: String = "a live news reader for the terminal"
    static let feedPatterns: [String] = ["search:WORDS", "headlines:CATEGORY", "articles:WORDS", "source:ID"]

    package static let rules: String = """
        A rule matches a story when all its terms hold. Terms: a word of the title, "a phrase", site:HOST, by:NAME, \
        score>N, comments>N.
        """

    package static let feeds: [(names: String, summary: String)] = [
        ("news, top, best, ask, show, jobs", "The Hacker News lists; new is news"),
        ("recap", "Stories that reached the top 30, latest first"),
        ("saved", "Saved and followed stories"),
        ("search:WORDS", "Hacker News search, newest first"),
        ("headlines, headlines:CATEGORY", "NewsAPI top headlines"),
        ("articles:WORDS, source:ID", "NewsAPI search; one publisher"),
        ("digest", "One section for each preferred category"),
    ]

    package static let variables: [(names: String, summary: String)] = [
        ("NEWSAPI_KEY", "The NewsAPI key; wins over the settings file"),
        ("NEWSBELL_HN_URL, NEWSBELL_SEARCH_URL, NEWSBELL_NEWSAPI_URL", "Base addresses, in place of the real services"),
        ("BROWSER", "Browser commands, colon-separated; the first that starts is used"),
        ("NO_COLOR", "Turns colours off"),
        ("XDG_CONFIG_HOME, XDG_DATA_HOME", "Where the settings file and the store are"),
        ("https_proxy, no_proxy, SSL_CERT_FILE, TZ", "As in other programs"),
    ]

    /// Options, then the settings that have a flag.
    package static let flags: [Option] =
        Option.all
        + Setting.all.filter { !$0.isFileOnly }.map { setting in
            Option(
                name: setting.name, placeholder: setting.placeholder,
                summary: setting.summary + (setting.defaultValue.map { " (default: \($0))" } ?? ""))
        }

    package static var help: String {
        """
        newsbell: \(tagline)

        Commands
        \(columns(Command.allCases.map { ("newsbell " + $0.synopsis, $0.summary) }, indent: 38))

        Feeds
        \(columns(feeds, indent: 38))

        Flags
        \(columns(flags.map { ($0.synopsis, $0.summary) }, indent: 30))

        Flags from --feed on are also `name = value` lines in ~/.config/newsbell/config.
        In the reader, ? lists the keys. See also `man newsbell`.
        """
    }

    /// A settings file that changes nothing until a line is uncommented.
    package static var sampleSettings: String {
        let entries = Setting.all.map { setting in
            let example = setting.defaultValue ?? examples[setting.name] ?? setting.placeholder
            let values = (2...8).contains(setting.choices.count) ? " (\(setting.choices.joined(separator: ", ")))" : ""
            return commented("\(setting.summary)\(values).") + "\n# \(setting.name) = \(example)"
        }
        return """
            # Settings for newsbell; keep them in ~/.config/newsbell/config.
            # Remove the # before a setting to use it. Flags win over this file.
            #
            \(commented(rules))

            \(entries.joined(separator: "\n\n"))
            """
    }

    private static let examples: [String: String] = [
        "alert": "swift score>50", "mute": "site:example.com", "browser": "firefox --new-tab %s",
    ]

    private static func commented(_ text: String) -> String {
        text.wrapped(to: 78).map { "# " + $0 }.joined(separator: "\n")
    }

    private static func columns(_ rows: [(String, String)], indent: Int) -> String {
        rows.flatMap { term, summary in
            let lines = summary.wrapped(to: 80 - indent).map { .spaces(indent) + $0 }
            guard term.count + 3 < indent else { return ["  " + term] + lines }
            return [("  " + term).padded(to: indent) + lines[0].dropFirst(indent)] + lines.dropFirst()
        }.joined(separator: "\n")
    }
}
