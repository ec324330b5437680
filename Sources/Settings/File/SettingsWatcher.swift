import NewsbellModel
import NewsbellPlatform

extension SettingsFile {
    /// An editor saves in several steps, between which the file may be empty or gone.
    private static let settlingMicroseconds: UInt32 = 200_000

    /// Calls `onChange`, on a thread of its own, whenever the file may have changed, and once at the start. It calls
    /// `onFailure` if it cannot watch.
    package func watch(onChange: @escaping @Sendable () -> Void, onFailure: @escaping @Sendable () -> Void) {
        DetachedThread.start {
            // Each round watches anew, since a link may lead elsewhere by now.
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
