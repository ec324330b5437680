import NewsbellModel

/// One row of the table behind the flags, the settings file, `--help`, the completions and the manual.
package struct Setting: Sendable {
    /// Reads a value into the draft, and returns any warnings about it.
    typealias Reader = @Sendable (String, inout ConfigurationDraft) throws(UsageError) -> [String]

    package let name: String
    package let placeholder: String
    package let summary: String
    /// As it would be written in the file; nil if there is none.
    package var defaultValue: String?
    package var choices: [String] = []
    /// For the sample file, where there is no default.
    var example: String?
    /// What completion offers after the first word of a value.
    package var laterWords: [String] = []
    package var isRule: Bool = false
    /// Set for a setting that can be repeated. It removes the values given so far.
    var clearValues: (@Sendable (inout ConfigurationDraft) -> Void)?
    /// The variable that holds it, for a secret. As a flag it would show in the process list.
    package var secretVariable: String?
    let read: Reader

    package var isRepeatable: Bool { clearValues != nil }

    /// Quotes around a value only mark its ends. But around a rule, double quotes make a phrase, unless they hold terms
    /// that no title would.
    package func value(writtenAs written: String) -> String {
        let unquoted = SettingValue.unquoted(written)
        let isPhrase = isRule && !written.hasPrefix("'") && !Rule.hasLabelledTerm(unquoted)
        return isPhrase ? written : unquoted
    }

    package var isFileOnly: Bool { secretVariable != nil }

    /// - Parameters:
    ///   - value: As the user wrote it.
    ///   - place: Where it was written, for messages.
    ///   - draft: What it changes.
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
