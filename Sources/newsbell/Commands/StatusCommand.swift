import Feeds
import Glibc
import Text

/// `news 3 top 2 !1`, from the store alone.
struct StatusCommand {
    let wiring: Wiring

    func run() {
        guard let path = wiring.storePath, access(path, F_OK) == 0 else { return }
        let memory = wiring.store.recall(.unseen)
        let settings = wiring.settings
        let shown = Set(
            memory.stories.lazy.map(\.story).filter { !$0.isWithdrawn && !settings.mutes.match($0) }.map(\.id))
        // A reader started with --tabs or --feed may have counts for feeds that the settings do not name.
        let feeds =
            settings.allTabs
            + (settings.tabs == nil ? memory.marks.unseen.keys.filter { !settings.allTabs.contains($0) } : []).sorted {
                $0.name < $1.name
            }
        var parts = feeds.compactMap { feed in
            let count = (memory.lists[feed]?.ids ?? []).count {
                memory.marks.unseen[feed]?.contains($0) == true && shown.contains($0)
            }
            return count > 0 ? "\(feed.name) \(count.badge)" : nil
        }
        if case let alerts = memory.marks.waitingAlerts.count, alerts > 0 { parts.append("!\(alerts)") }
        if !parts.isEmpty { Console.print(parts.joined(separator: " ")) }
    }
}
