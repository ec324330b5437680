import Text

/// The program's name and the tabs. Where they do not fit, the current tab stays in view.
struct TabBar {
    let tabs: [(name: String, unseen: Int)]
    let current: Int

    func line(width: Int) -> Line {
        let labels = tabs.enumerated().map { index, tab in
            let name = tab.name.truncated(to: max(4, min(24, width - 10)))
            let count = tab.unseen > 0 ? " " + tab.unseen.badge : ""
            guard index != current else { return Line(" \(name)\(count) ", .highlight) }
            return Line(" " + name) + Line(count, .strong) + .spaces(1)
        }
        let brand = Line(" newsbell ", .strong) + .spaces(1)
        let total = labels.reduce(0) { $0 + $1.width }
        if brand.width + total + labels.count <= width { return labels.reduce(brand) { $0 + $1 + .spaces(1) } }
        if total <= width { return labels.reduce(brand.width + total <= width ? brand : Line(), +) }

        var shown = current..<current + 1
        func fits(_ range: Range<Int>) -> Bool { labels[range].reduce(2) { $0 + $1.width } <= width }
        for _ in labels.indices {
            if shown.upperBound < labels.count, fits(shown.lowerBound..<shown.upperBound + 1) {
                shown = shown.lowerBound..<shown.upperBound + 1
            }
            if shown.lowerBound > 0, fits(shown.lowerBound - 1..<shown.upperBound) {
                shown = shown.lowerBound - 1..<shown.upperBound
            }
        }
        let start = shown.lowerBound > 0 ? Line("‹", .dim) : Line()
        return labels[shown].reduce(start, +) + (shown.upperBound < labels.count ? Line("›", .dim) : Line())
    }
}
