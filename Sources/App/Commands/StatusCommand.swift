import NewsbellEngine
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellSettings
import NewsbellText

/// `news 3 top 2 !1`, from the store alone.
struct StatusCommand {
    private struct UnseenCount {
        let feed: Feed
        let count: Int
    }

    /// A status line shows only standard output, and would otherwise just go blank.
    static let settingsMistakeHint: String = "newsbell: check settings"

    let dependencies: Dependencies

    func run() -> Bool {
        let stored = dependencies.hasStore ? dependencies.store.glance(at: .unseen) : StoredState()
        let counts = unseenCounts(in: stored)
        let alertCount = stored.marks.waitingAlerts.count
        if dependencies.invocation.wantsJSON {
            let unseen = JSON(members: counts.map { (key: $0.feed.name, value: JSON($0.count)) })
            Console.print(JSON(fields: ["unseen": unseen, "alerts": JSON(alertCount)]).text)
        } else {
            printLine(counts, alertCount: alertCount)
        }
        return Reporter(dependencies: dependencies).checkStore()
    }

    private func printLine(_ counts: [UnseenCount], alertCount: Int) {
        var parts = counts.map { "\($0.feed.name) \($0.count.badge)" }
        if alertCount > 0 {
            parts.append("!\(alertCount)")
        }
        if !parts.isEmpty {
            Console.print(parts.joined(separator: " "))
        }
    }

    private func unseenCounts(in stored: StoredState) -> [UnseenCount] {
        let stories = StoryTable(stored.stories.map(\.story))
        let tabs = dependencies.configuration.feeds.tabs
        var counts = tabs.map { UnseenCount(feed: $0, count: unseen(in: $0, stored, stories).count) }
        guard !dependencies.hasChosenTabs else { return counts.filter { $0.count > 0 } }

        // A reader that was started with flags may have other feeds. It may also be gone, so their counts lapse.
        let dayAgo = Int(dependencies.clock.now.wallTime - .day)
        let others = stored.marks.unseen.keys.sorted().compactMap(dependencies.services.catalog.feed)
        for feed in others where !tabs.contains(feed) {
            let unseen = unseen(in: feed, stored, stories)
            if unseen.compactMap(\.time).contains(where: { $0 > dayAgo }) {
                counts.append(UnseenCount(feed: feed, count: unseen.count))
            }
        }
        return counts.filter { $0.count > 0 }
    }

    private func unseen(in feed: Feed, _ stored: StoredState, _ stories: StoryTable) -> [Story] {
        let listed = stored.lists[feed.name]?.ids ?? []
        let unseen = listed.filter(stored.marks.unseen(in: feed).contains).compactMap { stories[$0] }
        return unseen.filter { dependencies.configuration.feeds.shows($0, in: feed, marks: stored.marks) }
    }
}
