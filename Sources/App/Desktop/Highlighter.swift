import NewsbellArticles

/// Has `highlight` or `bat` tell the keywords, strings and comments of some code.
package struct Highlighter: Sendable {
    /// Both programs know every language by its files' extension, and only some by name.
    private static let extensions: [String: String] = [
        "javascript": "js", "mjs": "js", "node": "js", "typescript": "ts", "rust": "rs", "golang": "go", "python": "py",
        "python3": "py", "shell": "sh", "bash": "sh", "shellscript": "sh", "c#": "cs", "csharp": "cs", "c++": "cpp",
        "objectivec": "m", "objective-c": "m", "objc": "m", "ocaml": "ml", "jsonc": "json", "yml": "yaml", "llvm": "ll",
    ]
    private static let longestCode: Int = 1 << 20

    private let converter: Converter

    package init(desktop: Desktop) {
        converter = Converter(desktop: desktop, timeout: 5)
    }

    /// Nil if no installed program knows the language, or if it prints anything but the code.
    package func colors(of code: String, language: String) async -> ColoredCode? {
        // `highlight` would take a name with a dot for a file of Lua, and run it.
        guard code.utf8.count <= Self.longestCode, !language.contains(".") else { return nil }
        let name = Self.extensions[language] ?? language
        let input = Array((code + "\n").utf8)
        let highlight = ["highlight", "--syntax=" + name, "--out-format=html", "--fragment", "--encoding=utf-8"]
        if case .finished(let html) = await converter.run(highlight, input: input),
            let colors = ColoredCode(highlightOutput: html, code: code)
        {
            return colors
        }
        let options = [
            "--no-config", "--language=" + name, "--theme=base16", "--color=always", "--plain", "--paging=never",
            "--tabs=0", "--wrap=never",
        ]
        // Debian calls bat `batcat`.
        for program in ["batcat", "bat"] {
            switch await converter.run([program] + options, input: input) {
            case .finished(let output): return ColoredCode(batOutput: output, code: code)
            case .notInstalled: continue
            case .failed, .aborted: return nil
            }
        }
        return nil
    }
}
