import NewsbellPlatform

extension SettingsFile {
    /// An editor saves in several steps, between which the file may be empty or gone.
    private static let settlingTime: Seconds = 0.2

    /// See `FileWatch.observe`.
    package func watch(onChange: @escaping @Sendable () -> Void, onFailure: @escaping @Sendable () -> Void) {
        FileWatch.observe(settlingFor: Self.settlingTime, onChange: onChange, onFailure: onFailure) {
            ((try? linkChain()) ?? []).map(\.path) + [path]
        }
    }
}
