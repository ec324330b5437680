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

    package init() {}

    package subscript(option: ServiceOption) -> String? {
        get { values[option.name] ?? option.defaultValue }
        set { values[option.name] = newValue == option.defaultValue ? nil : newValue }
    }
}
