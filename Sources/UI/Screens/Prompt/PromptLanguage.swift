import NewsbellModel
import NewsbellProviderKit
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

/// A parsed line from the prompt.
enum PromptCommand {
    case change([SettingChange], receipt: String)
    case say(String)
    case perform(Action)
    case openFeed(Feed)
    case openItem(PostReference)
    case openAddress(String)
}

/// Parses and completes the prompt's lines, using the tables of settings and actions.
struct PromptLanguage {
    private static let open: String = "open"
    private static let unset: String = "unset"

    let settings: LiveSettings
    let configuration: Configuration
    /// The actions of the screen on which the prompt was opened.
    let actions: [Action]

    private var table: SettingsTable { settings.table }
    private var settingNames: [String] { table.all.filter { !$0.isFileOnly }.map(\.name) }
    private var feedNames: [String] {
        (configuration.feeds.tabs + table.catalog.feeds(under: configuration.feeds.options)).map(\.name).withoutRepeats
    }
    private var firstWords: [String] { (settingNames + [Self.open, Self.unset] + actions.map(\.name)).withoutRepeats }

    func command(in line: String) throws(UsageError) -> PromptCommand {
        let (name, value) = Self.firstWordAndRest(of: line)
        if name == Self.unset { return try unsetting(value) }
        if name == Self.open, !value.isEmpty { return try opening(value) }
        if value.isEmpty, actions.contains(Action(name)) { return .perform(Action(name)) }
        if value.isEmpty, name == "q" { return .perform(.quit) }
        if table.setting(named: name) == nil, configuration.keymap.actions.contains(Action(name)) {
            throw UsageError(value.isEmpty ? "\(name) does nothing on this screen" : "\(name) takes no value")
        }

        let setting = try setting(named: name, among: firstWords)
        guard !value.isEmpty else { return .say(description(of: setting)) }
        let change = SettingChange(
            name: name, value: setting.value(writtenAs: value), kind: setting.isRepeatable ? .add : .set)
        return .change([change], receipt: "\(name) = \(change.value.maskingSecrets)")
    }

    /// Returns the possible completions, each as a whole line.
    func completions(of line: String) -> [String] {
        let head = line.lastIndex { $0 == " " || $0 == "," }.map { String(line[...$0]) } ?? ""
        let words = head.split(separator: " ").map(String.init)
        if words.first == Self.unset, words.count > 1, let setting = table.setting(named: words[1]), !setting.isFileOnly
        {
            return settings.values(of: setting).map { "\(Self.unset) \(setting.name) \($0.maskingSecrets)" }.filter {
                $0.hasPrefix(line)
            }
        }
        return candidates(after: words).map { head + $0 }.filter { $0.hasPrefix(line) }
    }

    private func candidates(after words: [String]) -> [String] {
        guard let name = words.first else { return firstWords }
        if name == Self.unset { return settingNames }
        if [Self.open, "tabs", "feed"].contains(name) { return feedNames }
        guard let setting = table.setting(named: name) else { return [] }
        return words.count == 1 ? setting.choices : setting.laterWords
    }

    /// Splits off the first word. An `=` may follow the word, as in the settings file.
    private static func firstWordAndRest(of line: String) -> (word: String, rest: String) {
        let text = line.cleanedLine.drop { $0 == ":" }
        let word = text.prefix { $0 != " " && $0 != "=" }
        let rest = text[word.endIndex...].drop { $0 == " " }
        // In `bind = quit`, the `=` is the key to bind.
        let bindsTheEqualsKey = word == "bind" && rest.hasPrefix("= ") && rest.split(separator: " ").count == 2
        let value = bindsTheEqualsKey ? rest : rest.trimmingPrefix("=")
        return (word.lowercased(), value.trimmed)
    }

    private func setting(named name: String, among known: [String]) throws(UsageError) -> Setting {
        guard let setting = table.setting(named: name) else {
            let advice =
                known.nearest(to: name).map { "did you mean \($0)?" }
                ?? configuration.keymap.text(of: "\(keyOf: .complete) lists them")
            throw UsageError("there is no setting or action \"\(name.limited(to: 24))\"; \(advice)")
        }
        guard !setting.isFileOnly else { throw UsageError("\(name) is a secret, and is set only in the settings file") }
        return setting
    }

    private func description(of setting: Setting) -> String {
        let values = settings.values(of: setting)
        guard !values.isEmpty else {
            return "\(setting.name) is \(setting.defaultValue ?? "not set"). \(setting.summary)"
        }
        let more = values.count > 5 ? ["and \(values.count - 5) more"] : []
        return (values.prefix(5).map { "\(setting.name) = \($0.maskingSecrets)" } + more).joined(separator: "\n")
    }

    private func unsetting(_ text: String) throws(UsageError) -> PromptCommand {
        let (name, written) = Self.firstWordAndRest(of: text)
        guard !name.isEmpty else { throw UsageError("unset takes a setting's name, and perhaps one of its values") }
        let setting = try setting(named: name, among: settingNames)
        guard !settings.values(of: setting).isEmpty else { throw UsageError("\(name) is not set") }
        guard setting.isRepeatable else {
            // Unsetting also removes the file's value, even if a flag overrode it, so the receipt lists that value too.
            let values = (settings.values(of: setting) + settings.valuesInFile(of: name).suffix(1)).withoutRepeats
            return .change(
                [SettingChange(name: name, value: "", kind: .unset)],
                receipt: Self.receipt(takingBack: values, of: setting))
        }
        let values = try written.isEmpty ? allValues(of: setting) : values(of: setting, meantBy: written)
        let removals = values.map { SettingChange(name: name, value: $0, kind: .remove) }
        return .change(removals, receipt: Self.receipt(takingBack: values, of: setting))
    }

    private static func receipt(takingBack values: [String], of setting: Setting) -> String {
        "Taken back: \(setting.name) = \(values.map(\.maskingSecrets).joined(separator: "; "))"
    }

    private func allValues(of setting: Setting) throws(UsageError) -> [String] {
        let values = settings.values(of: setting)
        // One mistyped command must not erase a long list.
        guard values.count <= 10 else {
            throw UsageError("\(setting.name) has \(values.count) values; name the one to take back")
        }
        return values
    }

    private func values(of setting: Setting, meantBy written: String) throws(UsageError) -> [String] {
        let values = settings.values(of: setting)
        let wanted = setting.value(writtenAs: written).maskingSecrets
        let exact = values.filter { $0.maskingSecrets == wanted }
        // Leading words are enough: a key identifies its bindings, a role its colour, and an address its subscription.
        let starting = values.filter {
            setting.isRule ? $0.lowercased() == wanted.lowercased() : $0.maskingSecrets.hasPrefix(wanted + " ")
        }
        let matches = exact.isEmpty ? starting : exact
        guard !matches.isEmpty else { throw UsageError("\(setting.name) has no value \"\(wanted.limited(to: 60))\"") }
        return matches
    }

    private func opening(_ target: String) throws(UsageError) -> PromptCommand {
        if let item = table.catalog.post(numbered: target) ?? table.catalog.post(atAddress: target) {
            return .openItem(item)
        }
        if WebAddress(target) != nil { return .openAddress(target) }
        return .openFeed(try table.catalog.readFeed(target))
    }
}
