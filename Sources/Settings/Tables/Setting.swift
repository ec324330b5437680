import NewsbellModel

/// One row of the table behind the flags, the settings file, `--help`, the completions and the manual.
package struct Setting: Sendable {
    /// Reads a value into the draft, and returns any warnings about it.
    typealias Reader = @Sendable (String, inout ConfigurationDraft) throws(UsageError) -> [String]

    package let name: String
    package let placeholder: String
    package let summary: String
    /// The default as it would be written in the file.
    package var defaultValue: String?
    package var choices: [String] = []
    /// Shown in the sample file if there is no default.
    var example: String?
    /// What completion offers after the first word of a value.
    package var laterWords: [String] = []
    package var isRule: Bool = false
    /// Removes the values given so far. Only a repeatable setting has this closure.
    var clearValues: (@Sendable (inout ConfigurationDraft) -> Void)?
    /// The environment variable for a secret. A secret has no flag, which would show in the process list.
    package var secretVariable: String?
    let read: Reader

    package var isRepeatable: Bool { clearValues != nil }

    /// Removes the quotes around a value. Double quotes around a rule stay, because they make it a phrase, unless the
    /// rule has a term such as `site:`.
    package func value(writtenAs written: String) -> String {
        let unquoted = SettingValue.unquoted(written)
        let isPhrase = isRule && !written.hasPrefix("'") && !Rule.hasLabelledTerm(unquoted)
        return isPhrase ? written : unquoted
    }

    package var isFileOnly: Bool { secretVariable != nil }

    /// Errors and warnings start with `place`, which says where the value was written.
    func apply(_ value: String, from place: @autoclosure () -> String, to draft: inout ConfigurationDraft)
        throws(UsageError)
    {
        do {
            let warnings = try read(value, &draft)
            draft.lineWarnings += warnings.map { "\(place()): \($0)" }
        } catch {
            throw UsageError("\(place()): \(error.message)")
        }
    }
}
