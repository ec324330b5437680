import NewsbellText

/// The actions that a service's messages may refer to.
extension Action {
    package static let save: Action = Action("save")
    package static let selectDown: Action = Action("select-down")
    package static let follow: Action = Action("follow")
    package static let addAlert: Action = Action("add-alert")
    package static let missed: Action = Action("missed")
    package static let subscriptions: Action = Action("subscriptions")
    package static let refresh: Action = Action("refresh")
    package static let accept: Action = Action("accept")
}
