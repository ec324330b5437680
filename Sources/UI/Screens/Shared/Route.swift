import NewsbellModel
import NewsbellWidgets

/// A screen that a key in the list opens.
package struct Route: Sendable {
    let binding: Binding
    /// The key bindings of the screen, and of any screens that only this one opens.
    let keys: [Keymap.Section]
    let makeScreen: @Sendable (ScreenContext) -> any Screen

    /// Whether the help names the key. The key works either way.
    package var isOffered: @Sendable (ServiceOptions) -> Bool = { _ in true }
    /// A setting whose new values at the prompt go to a screen, which completes them before they are stored.
    package var promptedSetting: (name: String, makeScreen: @Sendable (String, ScreenContext) -> any Screen)?

    package init(
        _ binding: Binding, keys: [Keymap.Section], makeScreen: @escaping @Sendable (ScreenContext) -> any Screen
    ) {
        self.binding = binding
        self.keys = keys
        self.makeScreen = makeScreen
    }
}
