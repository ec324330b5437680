import NewsbellModel

/// A command that opens a link, from the `browser` or `player` setting, or from `BROWSER`.
struct BrowserCommand: Sendable {
    private static let textBrowsers: Set<Substring> = [
        "w3m", "lynx", "links", "links2", "elinks", "www-browser", "browsh", "carbonyl", "cha", "netrik", "edbrowse",
    ]

    private static let terminalPlayers: Set<Substring> = [
        "mpg123", "mpg321", "ogg123", "play", "nvlc", "cvlc", "rvlc", "mocp", "cmus", "gst-play-1.0",
    ]
    /// Players that open a window for video, and take their keys from the terminal for audio.
    private static let hybridPlayers: Set<Substring> = ["mpv", "mplayer"]

    /// The `NAME=value` assignments before the program's name.
    private(set) var variables: [String: String] = [:]
    private var words: [String]

    /// Returns nil if the text names no program.
    init?(_ text: String, environment: [String: String]) {
        words = ShellWords.split(text, environment: environment)
        while let first = words.first, let equals = first.firstIndex(of: "="), !first[..<equals].contains("/") {
            variables[String(first[..<equals])] = String(first[equals...].dropFirst())
            words.removeFirst()
        }
        guard !words.isEmpty else { return nil }
    }

    /// The browser's executable, skipping `env` and its arguments.
    var program: String {
        guard Self.fileName(of: words[0]) == "env" else { return words[0] }
        return words.dropFirst().first { !$0.contains("=") && !$0.hasPrefix("-") } ?? words[0]
    }

    /// Whether the program runs in the terminal even where there is a display. `kind` is nil for a page.
    func needsTerminal(for kind: Media.Kind?) -> Bool {
        let name = Self.fileName(of: program)
        guard Self.hybridPlayers.contains(name) else {
            return Self.textBrowsers.contains(name) || Self.terminalPlayers.contains(name)
        }
        let hasWindow = words.contains {
            $0.contains("pseudo-gui") || ($0.hasPrefix("--force-window") && !$0.hasSuffix("no"))
        }
        return !hasWindow && (kind == .audio || words.contains("--no-video"))
    }

    /// As in man(1), `%s` is the link, `%%` a percent sign and `%c` a colon. Without a `%s`, the link goes last.
    func arguments(opening url: String) -> [String] {
        var hasPlacedLink = false
        let arguments = words.map { word in
            var argument = ""
            var rest = word[...]
            while let character = rest.popFirst() {
                let replacements: [Character: String] = ["s": url, "%": "%", "c": ":"]
                guard character == "%", let code = rest.first, let replacement = replacements[code] else {
                    argument.append(character)
                    continue
                }
                rest.removeFirst()
                argument += replacement
                hasPlacedLink = hasPlacedLink || code == "s"
            }
            return argument
        }
        return hasPlacedLink ? arguments : arguments + [url]
    }

    private static func fileName(of path: String) -> Substring {
        path.split(separator: "/").last ?? ""
    }
}
