import NewsbellModel

/// One edit of the settings file.
package struct SettingChange: Hashable, Sendable {
    package enum Kind: Sendable {
        case set
        /// Removes every value of the setting.
        case unset
        /// Adds or removes one value of a repeatable setting.
        case add, remove
    }

    package let name: String
    package let value: String
    package let kind: Kind
    /// The one tab that a change of `tabs` adds or removes. Only this tab is changed in the file, whose list may
    /// differ from `value` because of a flag or another process.
    package var toggledTab: Feed?

    package init(name: String, value: String, kind: Kind = .set) {
        self.name = name
        self.value = value
        self.kind = kind
    }

    /// The smallest edits that turn `old` into `new`, so that lines written by another process survive.
    package static func all(from old: ServiceOptions, to new: ServiceOptions, of options: [ServiceOption])
        -> [SettingChange]
    {
        options.flatMap { option in
            guard option.isRepeatable else {
                return old[option] == new[option] ? [] : [SettingChange(name: option.name, value: new[option] ?? "")]
            }
            let oldValues = Set(old[all: option])
            let removals = oldValues.subtracting(new[all: option]).map {
                SettingChange(name: option.name, value: $0, kind: .remove)
            }
            let additions = new[all: option].filter { !oldValues.contains($0) }
            return removals + additions.map { SettingChange(name: option.name, value: $0, kind: .add) }
        }
    }
}
