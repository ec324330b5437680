import NewsbellText

/// How far a refresh of many sources has got.
package struct RefreshProgress: Equatable, Sendable {
    package let done: Int
    package let total: Int

    package init(done: Int, total: Int) {
        self.done = done
        self.total = total
    }

    package var text: String { total == 1 ? "loading" : "loading \(done) of \(total) feeds" }

    package var entriesText: String { "syncing \(done) of \(total) entries" }
}

/// A fault of one web feed in a list of several.
package struct FeedProblem: Equatable, Sendable {
    private let address: String
    private let title: String?
    private let cause: String

    package init(address: String, title: String?, cause: String) {
        self.address = address
        self.title = title
        self.cause = cause
    }

    package var sentence: String { "\(address): \(cause)" }

    fileprivate var briefSentence: String { "\(title ?? address): \(cause)" }
}

extension [FeedProblem] {
    /// For a status line.
    package var summary: String {
        (first?.briefSentence ?? "") + (count > 1 ? "; \((count - 1).counting("more feed")) failing" : "")
    }
}
