import NewsbellText

/// The arithmetic that every scrolling view shares.
package enum Scrolling {
    private static let wheelStep: Int = 3

    /// Returns how many lines an action scrolls down, or up if negative. Nil if the action is not a relative move.
    package static func distance(of action: Action, page: Int) -> Int? {
        switch action {
        case .up: -1
        case .down: 1
        case .pageUp: -max(1, page)
        case .pageDown: max(1, page)
        case .halfPageUp: -max(1, page / 2)
        case .halfPageDown: max(1, page / 2)
        case .wheelUp: -wheelStep
        case .wheelDown: wheelStep
        default: nil
        }
    }

    /// Returns the index after a movement, clamped to `0..<count`. Nil if the action is not a movement.
    package static func target(of action: Action, from index: Int, count: Int, page: Int) -> Int? {
        let target: Int? =
            switch action {
            case .first: 0
            case .last: count - 1
            default: distance(of: action, page: page).map { index + $0 }
            }
        return target.map { max(0, min($0, count - 1)) }
    }

    /// Returns the visible items. The range starts as close to `top` as it can while showing the whole selection and
    /// leaving no gap at the end. Only items near the screen are measured.
    package static func window(top: Int, selected: Int, count: Int, height: Int, heightOf: (Int) -> Int) -> Range<Int> {
        guard count > 0 else { return 0..<0 }
        var start = selected
        var end = selected + 1
        var used = heightOf(selected)

        func growUpward(to limit: Int) {
            while start > limit {
                let extra = heightOf(start - 1)
                guard used + extra <= height else { return }
                start -= 1
                used += extra
            }
        }
        growUpward(to: top)
        while end < count, used < height {
            used += heightOf(end)
            end += 1
        }
        growUpward(to: 0)
        return start..<end
    }
}
