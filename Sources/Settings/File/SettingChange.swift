import NewsbellModel

/// One edit of the settings file.
package struct SettingChange: Equatable, Sendable {
    package enum Kind: Sendable {
        case set
        /// Takes back every value.
        case unset
        /// For a setting that can be repeated, these two.
        case add, remove
    }

    package let name: String
    package let value: String
    package let kind: Kind
    /// For the tabs, the one feed that this adds or removes. It is applied to what the file says when it is written,
    /// which may differ from `value` because of a flag or another pane.
    package var toggledTab: Feed?

    package init(name: String, value: String, kind: Kind = .set) {
        self.name = name
        self.value = value
        self.kind = kind
    }

    /// The edits that turn the one set of values into the other, and leave alone what other panes have written.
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
