import NewsbellModel
import NewsbellScreens
import NewsbellText
import NewsbellWebFeeds
import NewsbellWidgets

extension [Route] {
    package static var webFeeds: [Route] {
        let keys = SubscriptionsScreen.keys + [SubscribingScreen.keys]
        var route = Route(Binding(["W"], .subscriptions, "Subscriptions"), keys: keys) { _ in SubscriptionsScreen() }
        route.promptedSetting = (ServiceOption.subscribe.name, { SubscribingScreen(line: $0, context: $1) })
        return [route]
    }
}
