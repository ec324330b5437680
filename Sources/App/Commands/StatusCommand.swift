import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// Prints `news 3 top 2 !1`, without the network.
struct StatusCommand: Sendable {
    private struct UnseenCount {
        let feed: Feed
        let count: Int
    }

    /// Printed for a settings error, since a status line shows only standard output and would otherwise go blank.
    static let settingsMistakeHint: String = "newsbell: check settings"

    let dependencies: Dependencies

    private var library: Library { dependencies.library }

    func run() async -> Bool {
        let marks = await dependencies.marks(of: [])
        let counts = library.exists ? await unseenCounts(marks: marks) : []
        let alertCount = marks.waitingAlerts.count
        if dependencies.invocation.wantsJSON {
            let unseen = JSON(members: counts.map { (key: $0.feed.name, value: JSON($0.count)) })
            Console.print(JSON(fields: ["unseen": unseen, "alerts": JSON(alertCount)]).text)
        } else {
            let parts = counts.map { "\($0.feed.name) \($0.count.badge)" } + (alertCount > 0 ? ["!\(alertCount)"] : [])
            parts.joined(separator: " ").nonEmpty.map(Console.print)
        }
        return Reporter(dependencies: dependencies).checkLibrary()
    }

    private func unseenCounts(marks: Marks) async -> [UnseenCount] {
        let tabs = dependencies.configuration.feeds.tabs
        // A reader started with flags may have other feeds. That reader may have quit, so the counts lapse in a day.
        let others =
            dependencies.hasChosenTabs ? [] : marks.unseen.keys.sorted().compactMap(dependencies.services.catalog.feed)
        let dayAgo = Int(dependencies.clock.now.wallTime - .day)
        var counts: [UnseenCount] = []
        for feed in (tabs + others).withoutRepeats {
            let times = await unseenStories(in: feed, marks: marks).map { $0.time ?? 0 }
            if times.contains(where: { tabs.contains(feed) || $0 > dayAgo }) {
                counts.append(UnseenCount(feed: feed, count: times.count))
            }
        }
        return counts
    }

    private func unseenStories(in feed: Feed, marks: Marks) async -> [Story] {
        let configuration = dependencies.configuration.feeds
        if let query = configuration.query(for: feed) {
            guard query.list.sources != nil else { return [] }
            var stories: [Story] = []
            _ = await library.forEachPage(of: query, onlyUnseen: true, limit: .max) { page in
                stories += page.stories.values.map(\.story).filter { !query.mutes.match($0, in: feed) }
                return true
            }
            return stories
        }
        let unseen = marks.unseen(in: feed)
        guard !unseen.isEmpty, let cached = await library.cachedList(of: feed) else { return [] }
        let stories = cached.stories.filter { unseen.contains($0.id) }
        let states = await library.marks(of: stories)
        return stories.filter { configuration.shows($0, in: feed, marks: states) }
    }
}
