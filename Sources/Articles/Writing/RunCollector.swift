import NewsbellModel
import NewsbellText

/// Gathers the clean words of one paragraph, with single spaces between them.
struct RunCollector {
    private var runs: [Document.Run] = []
    /// The space or line break to write before the next word.
    private var separator: String = ""

    var isEmpty: Bool { runs.isEmpty }
    var hasLineBreakPending: Bool { separator == "\n" }

    mutating func add(_ text: String, style: Document.Run.Style) {
        if text.unicodeScalars.first?.separatesWords == true {
            addSpace()
        }
        let words = text.cleanedLine
        guard !words.isEmpty else { return }
        if let last = runs.last, !separator.isEmpty {
            append(separator, style: last.style == style && !hasLineBreakPending ? style : .plain)
        }
        append(words, style: style)
        separator = text.unicodeScalars.last?.separatesWords == true ? " " : ""
    }

    /// Adds a formula or a mark as it is. It is never joined with its neighbour, which may be another of its kind.
    mutating func add(_ run: Document.Run) {
        guard !run.text.isEmpty else { return }
        if !runs.isEmpty, !separator.isEmpty {
            append(separator, style: .plain)
        }
        runs.append(run)
        separator = ""
    }

    mutating func addSpace() {
        if separator.isEmpty {
            separator = " "
        }
    }

    mutating func addLineBreak() {
        separator = "\n"
    }

    /// Returns the paragraph, and starts another.
    mutating func take() -> [Document.Run] {
        defer { self = RunCollector() }
        return runs.flatMap { [.plain, .emphasis, .strong].contains($0.style) ? $0.withAddressesLinked : [$0] }
    }

    private mutating func append(_ text: String, style: Document.Run.Style) {
        if runs.last?.style == style {
            runs[runs.count - 1].text += text
        } else {
            runs.append(Document.Run(text, style: style))
        }
    }
}
