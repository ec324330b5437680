import NewsbellHTTP
import NewsbellSettings

/// The source of `Resources/man/newsbell.1`.
enum ManPage {
    static var text: String {
        let usage = Usage(table: ManualTests.settings)
        let keys = KeySection.all.map { section in
            ".SS \(section.title)\n" + (section.note.map { "\($0)\n" } ?? "")
                + list(section.rows.map { ($0.keyNames.joined(separator: " "), $0.summary) }, indent: 16)
        }
        let fileOnly = ManualTests.settings.all.filter(\.isFileOnly).map {
            ("\($0.name) = \($0.placeholder)", $0.summary)
        }
        return """
            .\\" Made by ManPage.swift, in the tests, from the tables in the code.
            .TH NEWSBELL 1 "" "newsbell \(newsbellVersion)" "User Commands"
            .SH NAME
            newsbell \\- \(Usage.tagline)
            .SH SYNOPSIS
            \(list(Command.allCases.map { ("newsbell " + $0.synopsis, $0.summary) }))
            .SH DESCRIPTION
            Left running in a pane, newsbell shows Hacker News as it happens, and rings when a story arrives.
            It shows articles and discussions in place, follows any site's feed, tells you of replies, and searches what
            you have read. Given a key, it shows NewsAPI.org too.
            .SH FEEDS
            \(list(usage.feeds.map { ($0.term, $0.summary) }))
            .SH OPTIONS
            \(list(usage.flags.map { ($0.synopsis, $0.summary) }))
            .SH SETTINGS
            Each flag from \(escaped("--feed")) on is also a
            .I name = value
            line in the settings file.
            Flags win.
            Only the file takes:
            \(list(fileOnly))
            .PP
            \(escaped(Usage.rules))
            .SH KEYS
            \(keys.joined(separator: "\n"))
            .SH ENVIRONMENT
            \(list(usage.variables.map { ($0.term, $0.summary) }))
            .SH FILES
            \(list([("~/.config/newsbell/config", "The settings"), ("~/.local/share/newsbell/newsbell.db", "The library: saves, marks, the history and the entries of web feeds"), ("~/.local/share/newsbell/cache.db", "What can be fetched again")]))
            .SH EXIT STATUS
            0 on success, 1 on a failure or a partial result, 2 for a mistake in the arguments or the settings file.
            .SH SEE ALSO
            The manual, in
            .I Resources/docs
            of the source, or under
            .I /usr/share/doc/newsbell
            if the Debian package is installed.

            """
    }

    private static func list(_ rows: [(String, String)], indent: Int = 7) -> String {
        rows.map { ".TP \(indent)\n\\fB\(escaped($0))\\fR\n\(escaped($1))" }.joined(separator: "\n")
    }

    private static func escaped(_ text: String) -> String {
        let spellings: [Character: String] = [
            "-": #"\-"#, "'": #"\(aq"#, "~": #"\(ti"#, "←": #"\(<-"#, "→": #"\(->"#, "↑": #"\(ua"#, "↓": #"\(da"#,
        ]
        return text.map { spellings[$0] ?? String($0) }.joined()
    }
}
