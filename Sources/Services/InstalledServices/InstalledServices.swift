import Algolia
import HackerNewsFeeds
import NewsAPI
import NewsAPIScreens
import Screens
import ServiceKit
import Settings
import TerminalUI
import WebFeedScreens
import WebFeeds

extension FeedCatalog {
    /// Every service, in the order of their tabs. A new service is added here.
    package static let installed: FeedCatalog = FeedCatalog(services: [
        .hackerNews, .webFeeds, .local, .algolia, .newsAPI,
    ])
}

extension SettingsTable {
    package static let installed: SettingsTable = SettingsTable(
        catalog: .installed, keymap: .standard(routes: .installed), themes: .standard)
}

extension [Route] {
    /// The screens that a key in the list opens whatever story is selected. A new one is added here.
    package static let installed: [Route] = .webFeeds + .newsAPI
}
