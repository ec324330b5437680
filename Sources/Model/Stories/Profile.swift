/// A person's profile on a service.
package struct Profile: Equatable, Sendable {
    package var karma: Int?
    /// In Unix seconds.
    package var joined: Int?
    package var about: Markup?
    package var itemCount: Int = 0

    package init() {}
}
