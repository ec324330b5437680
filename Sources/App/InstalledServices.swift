import NewsbellArticles
import NewsbellHackerNewsFeeds
import NewsbellLobsters
import NewsbellModel
import NewsbellNewsAPI
import NewsbellProviderKit
import NewsbellScreens
import NewsbellSettings
import NewsbellSync
import NewsbellText
import NewsbellWebFeeds
import NewsbellWidgets

extension FeedCatalog {
    /// Every service, in the order of their tabs. A new service is added here.
    package static let installed: FeedCatalog = FeedCatalog(services: [
        .hackerNews, .lobsters, .webFeeds, .sync, .people, .local, .algolia, .history, .newsAPI, .waybackMachine,
    ])
}

extension SettingsTable {
    package static let installed: SettingsTable = SettingsTable(
        catalog: .installed, keymap: .standard(routes: .installed), themes: .standard)
}

extension [Route] {
    /// The screens that a key in the list opens, whichever story is selected. A new screen is added here.
    package static let installed: [Route] =
        [
            Route("w", .missed, showing: .missed, title: "What you missed"),
            Route("H", Action("history"), showing: .history, title: "History"),
        ] + .webFeeds + .newsAPI
}
