import NewsbellModel
import NewsbellScreens
import NewsbellText
import NewsbellWebFeeds
import NewsbellWidgets

extension [Route] {
    package static var webFeeds: [Route] {

        var route = Route(
            Binding(["W"], .subscriptions, "Your blogs and podcasts"), keys: SubscriptionsScreen.keys
        ) { _ in SubscriptionsScreen() }
        route.promptedSetting = (ServiceOption.subscribe.name, { SubscribingScreen(line: $0, context: $1) })
        return [route]
    }
}
