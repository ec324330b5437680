import NewsbellEngine
import NewsbellText

extension UserChange {
    /// Returns the message to show once the library has reported on the write.
    func receipt(isStored: Bool, hasSavedTab: Bool) -> Message {
        guard isStored else { return "Not stored yet, as the library cannot be written; newsbell keeps trying" }
        return switch self {
        case .saved: hasSavedTab ? "Saved" : "Saved; \(keyOf: .pickTab) leads to your saves"
        case .unsaved(wasFollowed: false): "Removed from saved"
        case .unsaved(wasFollowed: true): "Removed from saved, and no longer followed"
        case .followed: "Following for a week: new comments will be an alert"
        case .unfollowed: "No longer following"
        case .hidden: "Hidden; \(keyOf: .undo) takes it back"
        case .shownAgain: "No longer hidden"
        case .markedRead(let count):
            "\(count.counting("story", plural: "stories")) marked read; \(keyOf: .undo) takes it back"
        case .undone(let name): "Took back the \(name)"
        case .nothingToUndo: "There is nothing to take back"
        }
    }
}
