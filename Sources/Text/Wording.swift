extension Int {
    /// `1 point`, `2 points`.
    package func counting(_ noun: String, plural: String? = nil) -> String {
        "\(self) \(self == 1 ? noun : plural ?? noun + "s")"
    }

    /// A count as tabs, the window title and `status` show it.
    package var badge: String { self > 99 ? "99+" : String(self) }
}

extension Sequence<String> {
    /// The element that `typed` is most likely a misspelling of.
    package func nearest(to typed: String) -> String? {
        let typed = Array(typed.lowercased().utf8.prefix(40))
        return map { ($0, editDistance(typed, Array($0.utf8))) }.min { $0.1 < $1.1 }?.0
    }
}

private func editDistance(_ source: [UInt8], _ target: [UInt8]) -> Int {
    var previous = Array(0...target.count)
    for (row, letter) in source.enumerated() {
        var current = [row + 1]
        for (column, other) in target.enumerated() {
            current.append(
                min(previous[column] + (letter == other ? 0 : 1), previous[column + 1] + 1, current[column] + 1))
        }
        previous = current
    }
    return previous[target.count]
}
