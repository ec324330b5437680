/// A command that opens a link, from the `browser` setting or `BROWSER`.
struct BrowserCommand: Sendable {
    private static let textBrowsers: Set<Substring> = [
        "w3m", "lynx", "links", "links2", "elinks", "www-browser", "browsh", "carbonyl", "cha", "netrik", "edbrowse",
    ]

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

    var isTextBrowser: Bool { Self.textBrowsers.contains(Self.fileName(of: program)) }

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
