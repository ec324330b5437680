import Screens
import TerminalUI
import Text
import WebFeeds

extension [Route] {
    package static var webFeeds: [Route] {
        [
            Route(Binding(["W"], .subscriptions, "Subscriptions"), keys: SubscriptionsScreen.keys) { _ in
                SubscriptionsScreen()
            }
        ]
    }
}
