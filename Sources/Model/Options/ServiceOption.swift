/// A setting that belongs to one service. Each option defines a flag, a settings-file key and a row of the manual.
package struct ServiceOption: Sendable {
    /// Marks a value that cannot be passed as a flag and is withheld from child processes.
    package struct Secret: Sendable {
        /// The environment variable that overrides the settings file.
        package let variable: String
        package let summary: String

        package init(variable: String, summary: String) {
            self.variable = variable
            self.summary = summary
        }
    }

    package let name: String
    package let placeholder: String
    package let summary: String
    package let defaultValue: String?
    package let choices: [String]
    package let secret: Secret?
    /// True if each occurrence adds a value instead of replacing the previous one.
    package var isRepeatable: Bool = false
    /// The value shown in the sample settings file for an option without a default.
    package var example: String?
    package var demoValues: [String] = []
    /// Validates the user's text and returns its canonical form. Nil means no value.
    package let read: @Sendable (String) throws(UsageError) -> String?

    package init(
        name: String, placeholder: String, summary: String, defaultValue: String? = nil, choices: [String] = [],
        secret: Secret? = nil, read: @escaping @Sendable (String) throws(UsageError) -> String?
    ) {
        self.name = name
        self.placeholder = placeholder
        self.summary = summary
        self.defaultValue = defaultValue
        self.choices = choices
        self.secret = secret
        self.read = read
    }
}

/// The values of all services' settings, in canonical form.
package struct ServiceOptions: Equatable, Sendable {
    private var values: [String: String] = [:]

    private var repeatedValues: [String: [String]] = [:]
    /// The sync server's subscriptions. The library holds them, and not the settings file.
    package var serverFeeds: [ServerFeed] = []
    /// Whether the library has had a saved story during this run, which gives `saved` a tab.
    package var hasSaves: Bool = false

    package init() {}

    package subscript(all option: ServiceOption) -> [String] {
        get { repeatedValues[option.name] ?? [] }
        set { repeatedValues[option.name] = newValue.isEmpty ? nil : newValue }
    }

    package mutating func add(_ value: String, to option: ServiceOption) {
        repeatedValues[option.name, default: []].append(value)
    }

    package subscript(option: ServiceOption) -> String? {
        get { values[option.name] ?? option.defaultValue }
        set { values[option.name] = newValue == option.defaultValue ? nil : newValue }
    }
}
