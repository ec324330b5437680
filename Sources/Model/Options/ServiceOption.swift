/// A setting that belongs to one service. It becomes a flag, a line of the settings file and a row of the manual.
package struct ServiceOption: Sendable {
    /// A value that no flag may carry and no other program may inherit.
    package struct Secret: Sendable {
        /// The environment variable that wins over the settings file.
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
    /// Each line adds a value, and does not replace the one before.
    package var isRepeatable: Bool = false
    /// For the sample file, where there is no default.
    package var example: String?
    package var demoValues: [String] = []
    /// Checks a value as the user wrote it, and gives its one standard spelling. Nil means no value.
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

/// The values of all services' settings, each in its standard spelling.
package struct ServiceOptions: Equatable, Sendable {
    private var values: [String: String] = [:]

    private var repeatedValues: [String: [String]] = [:]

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
