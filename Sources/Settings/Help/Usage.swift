import NewsbellModel
import NewsbellProviderKit
import NewsbellText
import NewsbellWidgets

/// The texts that are made from the tables of commands, feeds and settings.
package struct Usage {
    /// One row of a help table.
    package struct Row {
        package var names: [String]
        package let summary: String

        package var term: String { names.joined(separator: ", ") }
    }

    package static let tagline: String = "a live news reader for the terminal"
    package static let rules: String = """
        A rule matches a story when all its terms hold. Terms: a word of the title, a prefix*, "a phrase", site:HOST, \
        by:NAME, tag:NAME, feed:NAME, score>N, score<N, comments>N, comments<N. Write a|b for either, and -term for not.
        """
    private static let pageWidth: Int = 80

    private let table: SettingsTable

    package init(table: SettingsTable) {
        self.table = table
    }

    package var commands: [Row] {
        Command.allCases.map { Row(names: ["newsbell " + $0.synopsis], summary: $0.summary) }
    }

    package var feeds: [Row] {
        var rows: [Row] = []
        for kind in table.catalog.kinds {
            if rows.last?.summary == kind.summary {
                rows[rows.count - 1].names += kind.patterns
            } else {
                rows.append(Row(names: kind.patterns, summary: kind.summary))
            }
        }
        return rows
    }

    package var variables: [Row] {
        let secrets = table.catalog.options.compactMap(\.secret).map { Row(names: [$0.variable], summary: $0.summary) }
        let addresses = table.catalog.services.compactMap(\.address?.variable)
        return secrets + [
            Row(names: addresses, summary: "Base addresses, in place of the real services"),
            Row(names: ["BROWSER"], summary: "Browser commands, colon-separated; the first that starts is used"),
            Row(names: ["NO_COLOR"], summary: "Turns colours off"),
            Row(names: ["XDG_CONFIG_HOME", "XDG_DATA_HOME"], summary: "Where the settings file and the library are"),
            Row(names: ["https_proxy", "no_proxy", "SSL_CERT_FILE", "TZ"], summary: "As in other programs"),
        ]
    }

    package var actions: [String] { table.defaults.keymap.actions.map(\.name) }

    package var roles: [String] { table.roles.map(\.name) }

    /// The general flags, and then the settings that have one.
    package var flags: [Flag] {
        let settingFlags = table.all.filter { !$0.isFileOnly }.map { setting in
            let defaultNote = setting.defaultValue.map { " (default: \($0))" } ?? ""
            return Flag(
                name: setting.name, placeholder: setting.placeholder, summary: setting.summary + defaultNote,
                choices: setting.choices)
        }
        return Flag.general + settingFlags
    }

    package var help: String {
        """
        \(Self.overview)

        Commands
        \(Self.columns(commands, indent: 38))

        Feeds
        \(Self.columns(feeds, indent: 38))

        Flags
        \(Self.columns(flags.map { Row(names: [$0.synopsis], summary: $0.summary) }, indent: 30))

        Flags from --feed on are also `name = value` lines in ~/.config/newsbell/config.
        """
    }

    /// Nil if there is no such command.
    package func help(forCommand name: String) -> String? {
        let commands = Command.allCases.filter { $0 != .reader && $0.synopsis.prefix { $0 != " " } == name }
        guard !commands.isEmpty else { return nil }

        let ownFlags = flags.filter { commands.flatMap(\.ownFlags).contains($0.name) }
        let usages = commands.map { "newsbell \($0.synopsis)\n  \($0.summary)" }
        let flagRows = Self.columns(ownFlags.map { Row(names: [$0.synopsis], summary: $0.summary) }, indent: 20)
        return (usages + [flagRows, "`newsbell help all` has the feeds and the other flags."]).filter { !$0.isEmpty }
            .joined(separator: "\n\n")
    }

    /// A settings file that changes nothing until a line is uncommented.
    package var sampleSettings: String {
        """
        # Settings for newsbell; keep them in ~/.config/newsbell/config.
        # Remove the # before a setting to use it. Flags win over this file.
        #
        \(Self.commented(Self.rules))

        \(table.all.map(Self.sample).joined(separator: "\n\n"))

        \(Self.commented("The actions, for bind and the prompt: \(actions.joined(separator: ", "))."))

        \(Self.commented("The roles, for color: \(roles.joined(separator: ", "))."))
        """
    }

    private static func sample(of setting: Setting) -> String {
        let hasFewChoices = (2...8).contains(setting.choices.count)
        let choices = hasFewChoices ? " (\(setting.choices.joined(separator: ", ")))" : ""
        let value = setting.defaultValue ?? setting.example ?? setting.placeholder
        return commented("\(setting.summary)\(choices).") + "\n# \(setting.name) = \(value)"
    }

    private static func commented(_ text: String) -> String {
        text.wrapped(to: pageWidth - 2).map { "# " + $0 }.joined(separator: "\n")
    }

    private static func columns(_ rows: [Row], indent: Int) -> String {
        var lines: [String] = []
        for row in rows {
            let term = "  " + row.term
            var summary = row.summary.wrapped(to: pageWidth - indent)[...]
            let hasRoomBeside = term.count + 1 < indent
            if hasRoomBeside, let first = summary.popFirst() {
                lines.append(term.padded(to: indent) + first)
            } else {
                lines.append(term)
            }
            lines += summary.map { .spaces(indent) + $0 }
        }
        return lines.joined(separator: "\n")
    }
}
