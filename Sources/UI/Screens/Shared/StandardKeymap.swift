import NewsbellWidgets

extension Keymap {
    /// The default key bindings of every screen.
    package static func standard(routes: [Route]) -> Keymap {
        let list = ListScreen.keys(opening: routes.map(\.binding))
        let opened =
            DiscussionScreen.keys + [ArticleScreen.keys, .finding] + SearchScreen.keys + routes.flatMap(\.keys)
        return Keymap(
            sections: [list] + opened + [
                FeedScreen.keys, LinkPickerScreen.keys, ContentsScreen.keys, BlockSelection.keys, AllFeedsScreen.keys,
                ListFilter.keys, Prompt.keys,
                HelpScreen.keys,
            ],
            everywhere: [
                Binding([":"], .prompt, "The prompt, for settings and actions"),
                Binding([.control("l")], .repaint, "Repaint"),
                Binding([.control("z")], .suspend, "Suspend"),
                Binding([.control("c")], .quit, "Quit"),
            ])
    }
}
