import NewsbellPlatform

/// A case-insensitive search string.
package struct SearchText: Sendable {
    /// The text as the user typed it.
    package let text: String
    private let lowercased: String

    package init(_ text: String) {
        self.text = text
        lowercased = text.lowercased()
    }

    /// The empty string occurs in every text. This uses `strstr`, since `contains` is too slow for thousands of texts a key.
    package func occurs(in other: String) -> Bool {
        strstr(other.lowercased(), lowercased) != nil
    }

    package func count(in other: String) -> Int {
        occurs(in: other) ? other.lowercased().utf8.ranges(of: lowercased.utf8).count : 0
    }

    /// Returns text such as `3 of 12`, or `12 matches` if there is no current match.
    package static func progress(at index: Int?, of count: Int) -> String {
        guard let index else { return count.counting("match", plural: "matches") }
        return "\(index + 1) of \(count)"
    }
}
