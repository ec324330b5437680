/// The table of commands behind the parser, `--help`, the completions and the man page.
package enum Command: String, CaseIterable, Sendable {
    /// What runs when no command is named.
    case reader
    case list, watch, read, comments, discussions, mark
    case markFeed = "mark --feed"
    case download, forget, sync
    case subscribe, unsubscribe, subscriptions, `import`, export
    case sources, status, config, completions

    /// The commands that are typed by name.
    package static let named: [Command] = allCases.filter { $0 != .reader && $0 != .markFeed }

    package var synopsis: String {
        switch self {
        case .reader: "[ID|URL] [--feed FEED] [--demo]"
        case .list: "list [FEED] [--limit N] [--unread] [--json]"
        case .watch: "watch [FEED] [--json]"
        case .read: "read ID|URL [--archived] [--json]"
        case .comments: "comments ID|URL [--json]"
        case .discussions: "discussions ID|URL [--json]"
        case .mark: "mark ID saved|unsaved|read|unread"
        case .markFeed: "mark --feed FEED read [--before DATE]"
        case .download: "download [FEED] [--limit N]"
        case .forget: "forget [--before DATE]"
        case .sync: "sync [--json]"
        case .subscribe: "subscribe URL [GROUP...]"
        case .unsubscribe: "unsubscribe URL"
        case .subscriptions: "subscriptions [--json]"
        case .import: "import FILE..."
        case .export: "export"
        case .sources: "sources [WORDS] [--country CC] [--json]"
        case .status: "status [--json]"
        case .config: "config"
        case .completions: "completions bash|zsh|fish"
        }
    }

    /// The names of the flags that only some commands use. Any other command refuses them.
    var ownFlags: [String] {
        switch self {
        case .reader: ["feed", "limit", "json"]
        case .list: ["feed", "limit", "unread", "json"]
        case .markFeed: ["feed", "before"]
        case .watch, .status: ["feed", "json"]
        case .download: ["feed", "limit"]
        case .read: ["archived", "json"]
        case .comments, .discussions, .subscriptions, .sources, .sync: ["json"]
        case .forget: ["before"]
        case .mark, .subscribe, .unsubscribe, .import, .export, .config, .completions: []
        }
    }

    package var summary: String {
        switch self {
        case .reader: "Run the reader, on that discussion or page if one is named; piped, it prints"
        case .list: "Print stories and exit"
        case .watch: "Print each arrival until stopped"
        case .read: "Print an article as Markdown"
        case .comments: "Print a discussion"
        case .discussions: "Print every discussion of a link, best first"
        case .mark: "Save a story or mark it read, or take that back"
        case .markFeed: "Mark a whole feed or group read"
        case .download: "Keep stories, articles and discussions for reading offline"
        case .forget: "Erase the history and the stored texts; saved stories stay"
        case .sync: "Sync once with the server and the folder, and say what came and went"
        case .subscribe: "Subscribe to a feed, or to the one that a page names"
        case .unsubscribe: "End a subscription"
        case .subscriptions: "Print the subscriptions, and how each fares"
        case .import: "Move in from an OPML file, or from newsboat's folder or files"
        case .export: "Print the subscriptions as OPML"
        case .sources: "Print NewsAPI's publishers"
        case .status: "Print unseen and alert counts"
        case .config: "Print a commented settings file"
        case .completions: "Print a completion script"
        }
    }
}

/// A flag as the help shows it.
package struct Flag: Equatable, Sendable {
    package let name: String
    /// Nil for a flag that takes no value.
    package var placeholder: String?
    package let summary: String
    var choices: [String] = []

    package var synopsis: String {
        guard let placeholder else { return "--\(name)" }
        return "--\(name) \(placeholder)"
    }
}

/// The flags that are not settings.
extension Flag {
    static let demo: Flag = Flag(name: "demo", summary: "Show invented news, with no network and no stored state")
    static let json: Flag = Flag(name: "json", summary: "Print one JSON object a line")
    static let limit: Flag = Flag(
        name: "limit", placeholder: "N", summary: "How many stories list and download take (default: 30)")
    static let unread: Flag = Flag(name: "unread", summary: "List only what is unread")
    static let archived: Flag = Flag(name: "archived", summary: "Read the Wayback Machine's copy")
    static let before: Flag = Flag(
        name: "before", placeholder: "DATE",
        summary: "Forget or mark only what is older than this day, such as 2026-03-05")
    static let config: Flag = Flag(name: "config", placeholder: "FILE", summary: "Read this settings file")
    static let help: Flag = Flag(
        name: "help",
        summary: "Print a short guide, or one command's usage. Piped, or as help all, it has every detail.")
    static let version: Flag = Flag(name: "version", summary: "Print the version")

    package static let general: [Flag] = [.demo, .json, .limit, .unread, .archived, .before, .config, .help, .version]
}
