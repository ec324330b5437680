extension Sequence<String> {
    /// The element that `typed` is most likely a misspelling or the start of. Nil if none is close.
    package func nearest(to typed: String) -> String? {
        let typed = typed.lowercased()
        let letters = Array(typed.utf8.prefix(40))
        let allowedMistakes = Swift.max(1, (letters.count + 1) / 4)
        let candidates = map { (word: $0, mistakes: editDistance(from: letters, to: Array($0.utf8))) }
        if let closest = candidates.min(by: { $0.mistakes < $1.mistakes }), closest.mistakes <= allowedMistakes {
            return closest.word
        }
        guard letters.count >= 3 else { return nil }
        return candidates.map(\.word).first { $0.hasPrefix(typed) }
    }
}

/// The fewest letters to add, drop, change or swap with a neighbour.
private func editDistance(from source: [UInt8], to target: [UInt8]) -> Int {
    var rowBeforeLast: [Int] = []
    var lastRow = Array(0...target.count)
    for (index, letter) in source.enumerated() {
        var row = [index + 1]
        for (column, wanted) in target.enumerated() {
            let changing = lastRow[column] + (letter == wanted ? 0 : 1)
            let dropping = lastRow[column + 1] + 1
            let adding = row[column] + 1
            var fewest = min(changing, dropping, adding)
            if index > 0, column > 0, letter == target[column - 1], source[index - 1] == wanted {
                fewest = min(fewest, rowBeforeLast[column - 1] + 1)
            }
            row.append(fewest)
        }
        rowBeforeLast = lastRow
        lastRow = row
    }
    return lastRow[target.count]
}
