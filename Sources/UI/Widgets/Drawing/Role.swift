/// The purpose of a piece of text. The theme maps each role to a style.
package struct Role: Hashable, Sendable {
    package let name: String

    package init(_ name: String) {
        self.name = name
    }

    package static let text: Role = Role("text")
    /// Secondary facts, such as an age.
    package static let detail: Role = Role("detail")
    /// Rules, separators and guides.
    package static let frame: Role = Role("frame")
    package static let cursor: Role = Role("cursor")
    package static let selection: Role = Role("selection")
    /// A screen's name, a prompt, or a heading in a list.
    package static let heading: Role = Role("heading")
    package static let currentTab: Role = Role("current-tab")
    /// A count or a mark of unseen items.
    package static let badge: Role = Role("badge")
    /// A key's name in a hint.
    package static let key: Role = Role("key")
    package static let notice: Role = Role("notice")
    /// Text that a search has found.
    package static let match: Role = Role("match")
}
