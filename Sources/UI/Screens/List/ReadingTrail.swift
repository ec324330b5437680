import NewsbellModel

/// The stories that the user has stepped through without going back to their list. With `hide-read` they lose their
/// rows, and stepping back must still reach them.
struct ReadingTrail {
    private var behind: [Story] = []
    private var ahead: [Story] = []

    /// Returns the story that was last left in that direction, or else the neighbour in the list.
    mutating func step(isForward: Bool, from current: Story, neighbour: Story?) -> Story? {
        if isForward {
            guard let next = ahead.popLast() ?? neighbour else { return nil }
            behind.append(current)
            return next
        }
        guard let previous = behind.popLast() ?? neighbour else { return nil }
        ahead.append(current)
        return previous
    }
}
