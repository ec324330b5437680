import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// What the command line asks for.
package struct Invocation: Sendable {
    /// What is to be opened or printed.
    package enum Subject: Equatable, Sendable {
        /// A story or a comment that has a discussion.
        case post(PostReference)
        case page(String)
        /// The id of any other story.
        case key(String)
    }

    package enum Mark: String, CaseIterable, Sendable {
        case saved, unsaved, read, unread
    }

    package private(set) var command: Command = .reader
    package private(set) var limit: Int = 30
    package private(set) var before: Timestamp?
    package private(set) var configPath: String?
    package private(set) var subject: Subject?
    package private(set) var mark: Mark?
    package private(set) var shell: Shell = .bash
    /// The arguments after the command that are not flags.
    package private(set) var operands: [String] = []
    /// The word beside a request for help, such as `all` or a command's name.
    package private(set) var helpTopic: String?
    private var givenFlags: [Flag] = []
    private(set) var entries: [SettingEntry] = []
    private let table: SettingsTable

    package init(_ arguments: [String], table: SettingsTable) throws(UsageError) {
        self.table = table
        let operands = try readFlags(in: arguments)
        if operands.first == "help" {
            givenFlags.append(.help)
        }
        helpTopic = operands.first { $0 != "help" }
        if !wantsHelp && !wantsVersion {
            try readCommand(in: operands)
            try refuseUnusedFlags()
        }
        // A wrong value is a mistake even for a command that reads no settings.
        var trial = ConfigurationDraft(defaults: table.defaults, catalog: table.catalog)
        try apply(to: &trial)
    }

    package var words: String { operands.joined(separator: " ") }
    package var isDemo: Bool { givenFlags.contains(.demo) }
    package var wantsJSON: Bool { givenFlags.contains(.json) }
    package var wantsOnlyUnread: Bool { givenFlags.contains(.unread) }
    package var wantsArchivedCopy: Bool { givenFlags.contains(.archived) }
    package var wantsHelp: Bool { givenFlags.contains(.help) }
    package var wantsVersion: Bool { givenFlags.contains(.version) }

    /// Flags win over the file: a repeatable setting that is given as a flag replaces all the file's values of it.
    package func apply(to draft: inout ConfigurationDraft) throws(UsageError) {
        for entry in entries {
            entry.setting.clearValues?(&draft)
        }
        for entry in entries {
            try entry.setting.apply(entry.value, from: entry.place, to: &draft)
        }
    }

    /// Applies the demo's values to every setting that no flag has set.
    package mutating func addDemoValues() {
        for option in table.catalog.options where !sets(option.name) {
            guard let setting = table.setting(named: option.name) else { continue }
            entries += option.demoValues.map { SettingEntry(setting: setting, value: $0, source: .flag) }
        }
    }

    package func sets(_ name: String) -> Bool {
        entries.contains { $0.setting.name == name }
    }

    /// Returns the arguments that are not flags.
    private mutating func readFlags(in arguments: [String]) throws(UsageError) -> [String] {
        var rest = arguments[...]
        var operands: [String] = []
        while let argument = rest.popFirst() {
            if argument == "--" {
                return operands + rest
            } else if argument == "-h" {
                givenFlags.append(.help)
            } else if argument.hasPrefix("-"), argument != "-" {
                try readFlag(argument, rest: &rest)
            } else {
                operands.append(argument)
            }
        }
        return operands
    }

    private mutating func readFlag(_ argument: String, rest: inout ArraySlice<String>) throws(UsageError) {
        let written = String(argument.prefix { $0 != "=" })
        let attachedValue = argument.firstIndex(of: "=").map { String(argument[$0...].dropFirst()) }
        let flag = try flag(writtenAs: written)
        givenFlags.append(flag)
        guard let placeholder = flag.placeholder else {
            guard attachedValue == nil else { throw UsageError("\(written) takes no value") }
            return
        }
        if let attachedValue {
            try assign(attachedValue, to: flag)
        } else if let next = rest.popFirst(), !next.hasPrefix("--") {
            try assign(next, to: flag)
        } else {
            throw UsageError("\(written) needs a value: \(placeholder)")
        }
    }

    private func flag(writtenAs written: String) throws(UsageError) -> Flag {
        let flags = Usage(table: table).flags
        if let flag = flags.first(where: { "--" + $0.name == written }) { return flag }
        let name = String(written.drop { $0 == "-" })
        if let variable = table.setting(named: name)?.secretVariable {
            throw UsageError(
                "\(written) would show the key in the process list; set \(variable) or use the settings file")
        }
        let nearest = flags.map(\.name).nearest(to: name)
        throw UsageError("unknown flag \(written.cleanedLine); " + Self.advice(suggesting: nearest.map { "--" + $0 }))
    }

    private mutating func assign(_ value: String, to flag: Flag) throws(UsageError) {
        if let setting = table.setting(named: flag.name) {
            entries.append(SettingEntry(setting: setting, value: value, source: .flag))
        } else if flag == .config {
            configPath = value
        } else if flag == .before {
            before = try Self.startOfDay(value)
        } else if flag == .limit {
            do {
                limit = try SettingValue.count(value, from: 1)
            } catch {
                throw UsageError("--limit: \(error.message)")
            }
        }
    }

    /// Midnight in the user's time zone.
    private static func startOfDay(_ text: String) throws(UsageError) -> Timestamp {
        let fields = text.split(separator: "-").map { Int16($0).map(Int.init) ?? 0 }
        if fields.count == 3, fields[0] > 999 {
            let day = CalendarTime(year: fields[0], month: fields[1], day: fields[2], hour: 0, minute: 0, second: 0)
            if CalendarTime(unixTime: day.unixTime) == day {
                return Timestamp(day.unixTime - CalendarTime.localOffset(at: day.unixTime))
            }
        }
        throw UsageError("--before: " + UsageError(expected: "a day such as 2026-03-05", found: text).message)
    }

    private mutating func readCommand(in operands: [String]) throws(UsageError) {
        guard let name = operands.first else { return }
        self.operands = Array(operands.dropFirst())
        let namesItem = Int(name) != nil || name.contains("://") || table.catalog.post(named: name) != nil
        if namesItem, words.isEmpty {
            subject = try subject(namedBy: name)
            return
        }
        guard let command = Command.named.first(where: { $0.rawValue == name }) else {
            throw UsageError(
                "unknown command \"\(name.maskingSecrets.cleanedLine)\"; "
                    + Self.advice(suggesting: guess(forCommand: name)))
        }
        self.command = command == .mark && sets("feed") ? .markFeed : command
        let usage = UsageError("usage: newsbell \(self.command.synopsis)")
        switch self.command {
        case .list, .watch, .download:
            guard !words.isEmpty, let setting = table.setting(named: "feed") else { return }
            guard !sets("feed") else { throw UsageError("name the feed once, either after \(name) or with --feed") }
            // Parsed here as well, so that an error does not blame `--feed`.
            _ = try table.catalog.readFeed(words)
            entries.append(SettingEntry(setting: setting, value: words, source: .flag))
        case .comments:
            guard !words.isEmpty else { throw usage }
            subject = .post(try post(namedBy: words))
        case .read, .discussions:
            guard !words.isEmpty else { throw usage }
            subject = try subject(namedBy: words)
        case .completions:
            guard let shell = Shell(rawValue: words) else { throw usage }
            self.shell = shell
        case .markFeed:
            guard words == Mark.read.rawValue else { throw usage }
            limit = .max
        case .mark:
            guard self.operands.count == 2 else { throw usage }

            subject = try subject(namedBy: self.operands[0])
            mark = try SettingValue.choice(self.operands[1]) as Mark
        case .subscribe, .import:
            guard !words.isEmpty else { throw usage }
        case .unsubscribe:
            guard self.operands.count == 1 else { throw usage }
        case .status, .config, .subscriptions, .sync, .export, .forget:
            guard words.isEmpty else { throw usage }
        case .sources, .reader:
            break
        }
    }

    /// An ignored flag can do harm: `forget --feed top` would seem to erase one feed's history, and erase all of it.
    private func refuseUnusedFlags() throws(UsageError) {
        for name in givenFlags.map(\.name) {
            if command == .reader, subject != nil, name == Flag.limit.name {
                throw UsageError("--limit does not apply to a single story or page")
            }
            let users = Command.allCases.filter { $0 != .reader && $0.ownFlags.contains(name) }.map(\.rawValue)
            guard !users.isEmpty, !command.ownFlags.contains(name) else { continue }
            let target = command == .reader ? "the reader" : command.rawValue
            throw UsageError("--\(name) does not apply to \(target); it is for \(users.joined(separator: ", "))")
        }
    }

    private func guess(forCommand name: String) -> String? {
        if let kind = table.catalog.kind(in: name), let argument = kind.argument, !name.contains(":") {
            if !words.isEmpty || !argument.isOptional {
                return "list \(kind.name):\(words.cleanedLine.nonEmpty ?? argument.placeholder)"
            }
        }
        if table.catalog.feed(named: name) != nil {
            return "--feed \(name.cleanedLine)"
        }
        return Command.named.map(\.rawValue).nearest(to: name)
    }

    private static func advice(suggesting guess: String?) -> String {
        guess.map { "did you mean \($0)?" } ?? "see newsbell --help"
    }

    private func subject(namedBy text: String) throws(UsageError) -> Subject {
        if Int(text) != nil || table.catalog.post(named: text) != nil { return .post(try post(namedBy: text)) }
        if WebAddress(text) != nil { return .page(text) }
        guard text.allSatisfy({ $0.isLetter || $0.isNumber || $0 == "-" }) else {
            throw UsageError(
                expected: "a story's id, or an address that starts with http:// or https://",
                found: text.maskingSecrets)
        }
        return .key(text)
    }

    private func post(namedBy text: String) throws(UsageError) -> PostReference {
        guard let post = table.catalog.post(named: text) else {
            throw UsageError(
                "\"\(text.maskingSecrets.cleanedLine)\" is neither an item's id nor the address of a discussion")
        }
        return post
    }
}
