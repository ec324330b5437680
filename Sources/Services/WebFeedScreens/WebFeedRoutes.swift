import Screens
import TerminalUI
import Text
import WebFeeds

extension [Route] {
    package static var webFeeds: [Route] {
        let keys = SubscriptionsScreen.keys + [SingleFeedScreen.keys]
        return [Route(Binding(["W"], .subscriptions, "Subscriptions"), keys: keys) { _ in SubscriptionsScreen() }]
    }
}
