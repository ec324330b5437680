/// The table of commands behind the parser, `--help`, the completions and the man page.
package enum Command: String, CaseIterable, Sendable {
    case read = ""
    case list, watch, comments, sources, status, config, completions

    /// Those that are typed by name.
    package static let named: [Command] = allCases.filter { $0 != .read }

    package var synopsis: String {
        switch self {
        case .read: "[--feed FEED] [--demo]"
        case .list: "list [FEED] [--limit N] [--json]"
        case .watch: "watch [FEED] [--json]"
        case .comments: "comments ID|URL [--json]"
        case .sources: "sources [WORDS] [--country CC] [--json]"
        case .status: "status"
        case .config: "config"
        case .completions: "completions bash|zsh|fish"
        }
    }

    package var summary: String {
        switch self {
        case .read: "Run the reader; piped, it acts as list"
        case .list: "Print stories and exit"
        case .watch: "Print each arrival until stopped"
        case .comments: "Print a discussion"
        case .sources: "Print NewsAPI's publishers"
        case .status: "Print unseen and alert counts"
        case .config: "Print a commented settings file"
        case .completions: "Print a completion script"
        }
    }
}

/// A flag that is not a setting.
package struct Option: Sendable {
    package let name: String
    /// Nil for a flag that takes no value.
    package var placeholder: String?
    package let summary: String

    package var synopsis: String { "--\(name)" + (placeholder.map { " \($0)" } ?? "") }

    package static let all: [Option] = [
        Option(name: "demo", summary: "Show invented news, with no network and no stored state"),
        Option(name: "json", summary: "Print one JSON object a line"),
        Option(name: "limit", placeholder: "N", summary: "How many stories list prints (default: 30)"),
        Option(name: "config", placeholder: "FILE", summary: "Read this settings file"),
        Option(name: "help", summary: "Print the commands and flags"),
        Option(name: "version", summary: "Print the version"),
    ]
}
