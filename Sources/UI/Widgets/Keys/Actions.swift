import NewsbellText

/// Generic actions that are not specific to news.
extension Action {
    package static let up: Action = Action("up")
    package static let down: Action = Action("down")
    package static let pageUp: Action = Action("page-up")
    package static let pageDown: Action = Action("page-down")
    package static let halfPageUp: Action = Action("half-page-up")
    package static let halfPageDown: Action = Action("half-page-down")
    package static let wheelUp: Action = Action("wheel-up")
    package static let wheelDown: Action = Action("wheel-down")
    package static let first: Action = Action("first")
    package static let last: Action = Action("last")
    package static let previous: Action = Action("previous")
    package static let next: Action = Action("next")
    package static let toggle: Action = Action("toggle")
    package static let back: Action = Action("back")
    package static let help: Action = Action("help")
    package static let repaint: Action = Action("repaint")
    package static let suspend: Action = Action("suspend")
    package static let quit: Action = Action("quit")
}
