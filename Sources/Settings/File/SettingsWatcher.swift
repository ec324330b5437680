import NewsbellModel
import NewsbellPlatform

extension SettingsFile {
    /// An editor saves in several steps, between which the file may be empty or gone.
    private static let settlingMicroseconds: UInt32 = 200_000

    /// Calls `onChange` on a separate thread, once at the start and whenever the file may have changed. Calls
    /// `onFailure` if the file cannot be watched.
    package func watch(onChange: @escaping @Sendable () -> Void, onFailure: @escaping @Sendable () -> Void) {
        DetachedThread.start {
            // Each round makes a new watch, since a link may point elsewhere by now.
            while true {
                usleep(Self.settlingMicroseconds)
                guard let watch = FileWatch(paths: ((try? linkChain()) ?? []).map(\.path) + [path]) else {
                    return onFailure()
                }
                onChange()
                watch.waitForChange()
            }
        }
    }
}
