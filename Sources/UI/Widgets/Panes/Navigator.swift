package enum Pane: CaseIterable, Sendable {
    case main, side
}

/// Identifies a screen for as long as it is open. A reopened screen gets a new id.
package struct ScreenID: Hashable, Sendable {
    fileprivate let number: Int
}

/// A stack of screens for each pane, and the keyboard focus. The root screen lies below the main pane's stack.
package struct Navigator<Screen> {
    package struct Entry {
        package let id: ScreenID
        package let pane: Pane
        package var screen: Screen
    }

    /// Every screen except the root, in the order in which they were opened.
    package private(set) var entries: [Entry] = []
    package private(set) var focus: Pane = .main
    private var openedCount: Int = 0

    package init() {}

    /// The panes that have something to show, from left to right.
    package var panes: [Pane] { top(of: .side) == nil ? [.main] : Pane.allCases }

    /// Returns the pane's top screen. For the main pane, nil means the root.
    package func top(of pane: Pane) -> Entry? {
        entries.last { $0.pane == pane }
    }

    /// Pushes a screen onto a pane, and focuses that pane.
    @discardableResult
    package mutating func push(_ screen: Screen, in pane: Pane) -> ScreenID {
        focus = pane
        return add(screen, to: pane)
    }

    /// Pushes a screen onto a pane without changing the focus.
    package mutating func add(_ screen: Screen, to pane: Pane) -> ScreenID {
        openedCount += 1
        let id = ScreenID(number: openedCount)
        entries.append(Entry(id: id, pane: pane, screen: screen))
        return id
    }

    /// Does nothing if the pane is empty.
    package mutating func moveFocus(to pane: Pane) {
        if panes.contains(pane) {
            focus = pane
        }
    }

    /// Removing the side pane's last screen moves the focus to the main pane.
    package mutating func remove(_ id: ScreenID) -> Screen? {
        guard let index = entries.firstIndex(where: { $0.id == id }) else { return nil }
        let removed = entries.remove(at: index)
        if !panes.contains(focus) {
            focus = .main
        }
        return removed.screen
    }

    /// Returns the result of `change`, or nil if the screen has been closed.
    package mutating func update<Result>(_ id: ScreenID, _ change: (inout Screen) -> Result) -> Result? {
        guard let index = entries.firstIndex(where: { $0.id == id }) else { return nil }
        return change(&entries[index].screen)
    }
}
