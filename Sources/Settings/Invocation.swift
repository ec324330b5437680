import Feeds
import Text

/// What the command line asks for.
package struct Invocation: Sendable {
    package private(set) var command: Command = .read
    package private(set) var limit: Int = 30
    package private(set) var configPath: String?
    package private(set) var discussion: Int = 0
    package private(set) var shell: Shell = .bash
    package private(set) var words: String = ""
    private var switches: Set<String> = []
    private var assignments: [(setting: Setting, value: String)] = []

    package var isDemo: Bool { switches.contains("demo") }
    package var wantsJSON: Bool { switches.contains("json") }
    package var wantsHelp: Bool { switches.contains("help") }
    package var wantsVersion: Bool { switches.contains("version") }

    package init(_ arguments: [String]) throws(UsageError) {
        var rest = arguments[...]
        var operands: [String] = []
        while let argument = rest.popFirst() {
            if argument == "--" {
                operands += rest
                break
            } else if argument == "-h" {
                switches.insert("help")
            } else if argument.hasPrefix("-"), argument != "-" {
                try readFlag(argument, rest: &rest)
            } else {
                operands.append(argument)
            }
        }
        if operands.first == "help" { switches.insert("help") }
        if !wantsHelp && !wantsVersion { try readOperands(operands[...]) }
        var trial = Settings()
        try apply(to: &trial)
    }

    /// Flags win over the file: a rule given as a flag replaces the file's rules of its kind.
    package func apply(to settings: inout Settings) throws(UsageError) {
        if sets("alert") { settings.alerts = [] }
        if sets("mute") { settings.mutes = [] }
        for (setting, value) in assignments {
            do { try setting.apply(&settings, value) } catch { throw UsageError("--\(setting.name): \(error.message)") }
        }
    }

    package func sets(_ name: String) -> Bool { assignments.contains { $0.setting.name == name } }

    private mutating func readFlag(_ argument: String, rest: inout ArraySlice<String>) throws(UsageError) {
        let flag = argument.prefix { $0 != "=" }
        let name = flag.hasPrefix("--") ? String(flag.dropFirst(2)) : ""
        let attached = flag.endIndex < argument.endIndex ? String(argument[flag.endIndex...].dropFirst()) : nil
        let (setting, option) = (Setting.named(name), Option.all.first { $0.name == name })
        guard setting?.isFileOnly != true else {
            throw UsageError("\(flag) would show the key in the process list; set NEWSAPI_KEY or use the settings file")
        }
        guard setting != nil || option != nil else {
            let nearest = Usage.flags.map(\.name).nearest(to: String(flag.drop { $0 == "-" })) ?? "help"
            throw UsageError("unknown flag \(flag.cleanedLine); did you mean --\(nearest)?")
        }
        guard let placeholder = setting?.placeholder ?? option?.placeholder else {
            guard attached == nil else { throw UsageError("\(flag) takes no value") }
            switches.insert(name)
            return
        }
        guard let value = attached ?? (rest.first?.hasPrefix("--") == true ? nil : rest.popFirst()) else {
            throw UsageError("\(flag) needs a value: \(placeholder)")
        }
        if let setting {
            assignments.append((setting, value))
        } else if name == "config" {
            configPath = value
        } else {
            do { limit = try Value.count(value, from: 1) } catch { throw UsageError("\(flag): \(error.message)") }
        }
    }

    private mutating func readOperands(_ operands: ArraySlice<String>) throws(UsageError) {
        guard let name = operands.first else { return }
        guard let command = Command.named.first(where: { $0.rawValue == name }) else {
            let guess =
                Feed(name: name) == nil
                ? Command.named.map(\.rawValue).nearest(to: name) ?? "" : "--feed \(name.cleanedLine)"
            throw UsageError("unknown command \"\(name.cleanedLine)\"; did you mean \(guess)?")
        }
        self.command = command
        words = operands.dropFirst().joined(separator: " ")
        let usage = UsageError("usage: newsbell \(command.synopsis)")
        switch command {
        case .list, .watch:
            guard !words.isEmpty, let setting = Setting.named("feed") else { return }
            _ = try Value.feed(words)
            assignments.append((setting, words))
        case .comments:
            let number = words.firstRange(of: "item?id=").map {
                words[$0.upperBound...].prefix { $0 != "&" && $0 != "#" }
            }
            guard let id = Int(number ?? words[...]), id > 0 else {
                throw words.isEmpty
                    ? usage : UsageError("\"\(words.cleanedLine)\" is neither an item's id nor its Hacker News address")
            }
            discussion = id
        case .completions:
            guard let shell = Shell(rawValue: words) else { throw usage }
            self.shell = shell
        case .status, .config: guard words.isEmpty else { throw usage }
        case .sources, .read: break
        }
    }
}
