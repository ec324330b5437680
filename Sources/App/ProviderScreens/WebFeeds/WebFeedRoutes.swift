import NewsbellScreens
import NewsbellText
import NewsbellWebFeeds
import NewsbellWidgets

extension [Route] {
    package static var webFeeds: [Route] {
        [
            Route(Binding(["W"], .subscriptions, "Subscriptions"), keys: SubscriptionsScreen.keys) { _ in
                SubscriptionsScreen()
            }
        ]
    }
}
