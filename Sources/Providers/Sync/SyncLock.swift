import NewsbellLibrary
import NewsbellPlatform

/// Held during a round, so that two processes never send the same change.
struct SyncLock {
    enum Side: String {
        case server, folder
    }

    private let file: FileLock?

    /// Nil if another process holds the lock.
    init?(_ side: Side, of library: Library) {
        file = library.location.folder.flatMap { FileLock(path: "\($0)/sync-\(side.rawValue).lock") }
        if file == nil, library.location.folder != nil { return nil }
    }
}
