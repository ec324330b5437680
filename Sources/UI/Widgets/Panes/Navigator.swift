package enum Pane: CaseIterable, Sendable {
    case main, side
}

/// Identifies one opening of a screen, for as long as it is open.
package struct ScreenID: Hashable, Sendable {
    fileprivate let number: Int
}

/// A stack of screens in each pane, and which pane has the keys. The main pane always has the root below its stack.
package struct Navigator<Screen> {
    package struct Entry {
        package let id: ScreenID
        package let pane: Pane
        package var screen: Screen
    }

    /// Every screen but the root, in the order of opening.
    package private(set) var entries: [Entry] = []
    package private(set) var focus: Pane = .main
    private var openedCount: Int = 0

    package init() {}

    /// The panes that have something to show, from left to right.
    package var panes: [Pane] { top(of: .side) == nil ? [.main] : Pane.allCases }

    /// The screen in front in a pane. For the main pane, nil means the root.
    package func top(of pane: Pane) -> Entry? {
        entries.last { $0.pane == pane }
    }

    /// Puts a screen in front in a pane, and gives that pane the keys.
    @discardableResult
    package mutating func push(_ screen: Screen, in pane: Pane) -> ScreenID {
        focus = pane
        return add(screen, to: pane)
    }

    /// Puts a screen in front in a pane, and leaves the keys where they are.
    package mutating func add(_ screen: Screen, to pane: Pane) -> ScreenID {
        openedCount += 1
        let id = ScreenID(number: openedCount)
        entries.append(Entry(id: id, pane: pane, screen: screen))
        return id
    }

    /// A pane that shows nothing cannot have the keys.
    package mutating func moveFocus(to pane: Pane) {
        if panes.contains(pane) {
            focus = pane
        }
    }

    /// When the side pane's last screen goes, the main pane gets the keys.
    package mutating func remove(_ id: ScreenID) -> Screen? {
        guard let index = entries.firstIndex(where: { $0.id == id }) else { return nil }
        let removed = entries.remove(at: index)
        if !panes.contains(focus) {
            focus = .main
        }
        return removed.screen
    }

    /// Returns what `change` does, or nil if that screen has gone.
    package mutating func update<Result>(_ id: ScreenID, _ change: (inout Screen) -> Result) -> Result? {
        guard let index = entries.firstIndex(where: { $0.id == id }) else { return nil }
        return change(&entries[index].screen)
    }
}
