import TerminalUI

/// A screen that a key in the list opens.
package struct Route: Sendable {
    let binding: Binding
    /// The keys of the screen, and of any that only it opens.
    let keys: [Keymap.Section]
    let makeScreen: @Sendable (ScreenContext) -> any Screen

    package init(
        _ binding: Binding, keys: [Keymap.Section], makeScreen: @escaping @Sendable (ScreenContext) -> any Screen
    ) {
        self.binding = binding
        self.keys = keys
        self.makeScreen = makeScreen
    }
}

extension Keymap {
    /// The keys of every screen, before the user has changed any.
    package static func standard(routes: [Route]) -> Keymap {
        let list = ListScreen.keys(opening: routes.map(\.binding))
        let opened = DiscussionScreen.keys + [DetailsScreen.keys] + SearchScreen.keys + routes.flatMap(\.keys)
        return Keymap(
            sections: [list] + opened + [LinkPickerScreen.keys, HelpScreen.keys],
            everywhere: [
                Binding([.control("l")], .repaint, "Repaint"),
                Binding([.control("z")], .suspend, "Suspend"),
                Binding([.control("c")], .quit, "Quit"),
            ])
    }
}
