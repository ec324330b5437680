import NewsbellModel
import NewsbellNewsAPI
import NewsbellProviderKit
import NewsbellScreens
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

extension [Route] {
    package static var newsAPI: [Route] {
        newsAPIScreens.map { route in
            var route = route
            route.isOffered = { $0[.newsAPIKey] != nil }
            return route
        }
    }

    private static var newsAPIScreens: [Route] {
        [
            Route(Binding(["S"], .sources, "News sources"), keys: [SourcesScreen.keys, PublisherScreen.keys]) {
                context in
                let service = context.services.directory.context
                let options = context.configuration.feeds.options
                return SourcesScreen(country: NewsPreferences(options).country) {
                    await Publisher.all(context: service, options: options)
                }
            },
            Route(Binding(["P"], .preferences, "Digest preferences"), keys: [PreferencesScreen.keys]) { context in
                PreferencesScreen(preferences: NewsPreferences(context.configuration.feeds.options))
            },
            Route(Binding(["C"], .pickCategory, "Category of the headlines"), keys: [CategoryScreen.keys]) { context in
                CategoryScreen(current: NewsCategory(headlines: context.frontTab) ?? .general)
            },
        ]
    }
}
