/// What a service says about one person.
package struct Profile: Equatable, Sendable {
    package var karma: Int?
    /// In Unix seconds.
    package var joined: Int?
    package var about: Markup?
    package var itemCount: Int = 0

    package init() {}
}
