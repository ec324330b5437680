import NewsbellText

/// The arithmetic that every scrolling view shares.
package enum Scrolling {
    private static let wheelStep: Int = 3

    /// How far down an action moves. It is negative for up, and nil for an action that is no such movement.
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

    /// Where a movement takes an index that is below `count`. Nil for any other action.
    package static func target(of action: Action, from index: Int, count: Int, page: Int) -> Int? {
        let target: Int? =
            switch action {
            case .first: 0
            case .last: count - 1
            default: distance(of: action, page: page).map { index + $0 }
            }
        return target.map { max(0, min($0, count - 1)) }
    }

    /// The items on screen: from as near `top` as shows the selection whole and leaves no gap at the end.
    /// Only items near the screen are measured.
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
