import NewsbellText

/// Splits a command into words as a shell would, without running a shell. Only quotes, backslashes, a leading `~` and
/// variables are special, so `&` and `?` in an address need no quotes.
package struct ShellWords {
    private let environment: [String: String]
    private var rest: Substring
    private var words: [String] = []
    /// The word being built, or nil between words.
    private var word: String?

    package static func split(_ command: String, environment: [String: String]) -> [String] {
        var splitter = ShellWords(environment: environment, rest: command[...])
        while let character = splitter.rest.popFirst() {
            splitter.take(character)
        }
        splitter.endWord()
        return splitter.words
    }

    /// The path with the user's home in place of a leading `~`.
    package static func expandingHome(in path: String, environment: [String: String]) -> String {
        guard path == "~" || path.hasPrefix("~/"), let home = environment["HOME"] else { return path }
        return home + path.dropFirst()
    }

    private mutating func take(_ character: Character) {
        switch character {
        case "\\": append(rest.popFirst().map(String.init) ?? "\\")
        case "'": takeSingleQuoted()
        case "\"": takeDoubleQuoted()
        case "$": takeVariable().nonEmpty.map { append($0) }
        case "~" where word == nil && (rest.isEmpty || rest.first == "/"): append(environment["HOME"] ?? "~")
        case _ where character.isWhitespace: endWord()
        default: append(String(character))
        }
    }

    private mutating func takeSingleQuoted() {
        let text = rest.prefix { $0 != "'" }
        rest = rest[text.endIndex...].dropFirst()
        append(String(text))
    }

    private mutating func takeDoubleQuoted() {
        // Empty quotes are a word too.
        append("")
        while let character = rest.popFirst(), character != "\"" {
            if character == "\\", let next = rest.first, "\"\\$`".contains(next) {
                append(String(rest.removeFirst()))
            } else if character == "$" {
                append(takeVariable())
            } else {
                append(String(character))
            }
        }
    }

    /// Consumes the variable name after a `$`, and returns the variable's value.
    private mutating func takeVariable() -> String {
        let isBraced = rest.first == "{"
        let start = isBraced ? rest.dropFirst() : rest
        let name = start.prefix { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "_") }
        let after = start[name.endIndex...]
        guard name.first?.isNumber == false, !isBraced || after.first == "}" else { return "$" }
        rest = isBraced ? after.dropFirst() : after
        return environment[String(name)] ?? ""
    }

    private mutating func append(_ text: String) {
        word = (word ?? "") + text
    }

    private mutating func endWord() {
        if let word {
            words.append(word)
        }
        word = nil
    }
}
