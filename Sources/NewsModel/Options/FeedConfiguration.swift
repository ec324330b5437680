import Scheduling

package enum BellMode: String, CaseIterable, Sendable {
    case all, alerts, off
}

/// The part of the configuration that decides what is fetched and what rings.
package struct FeedConfiguration: Equatable, Sendable {
    package var tabs: [Feed]
    package var interval: Seconds = 3
    package var usesStream: Bool = true
    package var bell: BellMode = .all
    package var alerts: [Rule] = []
    package var mutes: [Rule] = []
    package var options: ServiceOptions = ServiceOptions()

    package init(tabs: [Feed]) {
        self.tabs = tabs
    }
}
