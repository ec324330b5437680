import Feeds
import SystemCalls
import Text

/// `news 3 top 2 !1`, from the store alone.
struct StatusCommand {
    let wiring: Wiring

    func run() -> Bool {
        guard let path = wiring.storePath, access(path, F_OK) == 0 else { return true }
        let memory = wiring.store.recall(.unseen)
        let settings = wiring.settings
        let stories = memory.stories.map(\.story).filter { !$0.isWithdrawn && !settings.mutes.match($0) }
        let shown = Set(stories.map(\.id))
        // A reader started with flags may have other feeds. It may also be gone, so their counts lapse.
        let recent = stories.filter { Timestamp($0.time ?? 0) > wiring.clock.now - .day }.map(\.id)
        let others = memory.marks.unseen.filter { feed, unseen in
            settings.tabs == nil && !settings.allTabs.contains(feed) && !unseen.isDisjoint(with: recent)
        }
        var parts = (settings.allTabs + others.keys.sorted { $0.name < $1.name }).compactMap { feed in
            let count = (memory.lists[feed]?.ids ?? []).count {
                memory.marks.unseen[feed]?.contains($0) == true && shown.contains($0)
            }
            return count > 0 ? "\(feed.name) \(count.badge)" : nil
        }
        if case let alerts = memory.marks.waitingAlerts.count, alerts > 0 { parts.append("!\(alerts)") }
        if !parts.isEmpty { Console.print(parts.joined(separator: " ")) }
        return wiring.checkStore()
    }
}
