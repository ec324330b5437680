import CLibc

/// Waits for a change to any of some files, through Linux's inotify.
///
/// The watch is on the folders, since most editors replace a file instead of writing into it.
package final class FileWatch {
    private static let changes: Int32 =
        IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_DELETE_SELF | IN_MOVE_SELF

    private let descriptor: Int32 = inotify_init1(Int32(IN_CLOEXEC))
    /// The names of the files, and of the folders on their paths.
    private var names: Set<String> = []

    /// The files and their folders need not exist. Nil if no watch can be created.
    private init?(paths: [String]) {
        guard descriptor >= 0 else { return nil }
        for path in paths {
            var parts = path.split(separator: "/").map(String.init)
            // The parent folder is watched too, in case the folder is replaced or is a link that changes.
            var watchedCount = 0
            while watchedCount < 2, let name = parts.popLast() {
                names.insert(name)
                let folder = (path.hasPrefix("/") ? "/" : "./") + parts.joined(separator: "/")
                watchedCount += inotify_add_watch(descriptor, folder, UInt32(Self.changes)) >= 0 ? 1 : 0
            }
        }
    }

    deinit {
        close(descriptor)
    }

    /// Calls `onChange`, on a thread of its own, once at the start and then whenever the files may have changed. A run of
    /// changes within the settling time is reported once. `onFailure` is called if the files cannot be watched.
    package static func observe(
        settlingFor delay: Seconds, onChange: @escaping @Sendable () -> Void,
        onFailure: @escaping @Sendable () -> Void = {},
        paths: @escaping @Sendable () -> [String]
    ) {
        DetachedThread.start {
            // Each round watches anew, since a folder may have been replaced, or a link may lead elsewhere.
            while true {
                usleep(UInt32(delay * 1e6))
                guard let watch = FileWatch(paths: paths()) else { return onFailure() }
                onChange()
                watch.waitForChange()
            }
        }
    }

    private func waitForChange() {
        while let events = Descriptor.readAvailable(from: descriptor, limit: 4096), !concernsFiles(events) {}
    }

    /// Each event is a header and a name. An event without a name is about the folder itself.
    private func concernsFiles(_ events: [UInt8]) -> Bool {
        let headerSize = MemoryLayout<inotify_event>.size
        var rest = events[...]
        while rest.count >= headerSize {
            let length = Int(rest.withUnsafeBytes { $0.loadUnaligned(as: inotify_event.self).len })
            let name = String(decoding: rest.dropFirst(headerSize).prefix(length).prefix { $0 != 0 }, as: UTF8.self)
            if name.isEmpty || names.contains(name) { return true }
            rest = rest.dropFirst(headerSize + length)
        }
        return false
    }
}
