import NewsbellEngine
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellSettings
import NewsbellText

/// Stores a feed's first stories, with their articles and discussions, for reading offline.
struct DownloadCommand: Sendable {
    private struct Outcome {
        let story: Story
        let copy: StoryCopy
        let storeFailure: String?

        var problems: [String] {
            let article = copy.articleFailure?.sentence
            let discussion = copy.discussionFailure.map { "Not all comments could be fetched: \($0.sentence)" }
            return [article, discussion, storeFailure.map { "It could not be stored: \($0)" }].compactMap { $0 }
        }

        /// True if nothing is missing. A link to a video or other non-text has no article to miss.
        var isWhole: Bool {
            if case .notText = copy.articleFailure { return problems.count == 1 }
            return problems.isEmpty
        }
    }

    private static let storiesAtOnce: Int = 4
    private static let barWidth: Int = 24

    let dependencies: Dependencies

    private var feed: Feed { dependencies.configuration.firstFeed }
    private var library: Library { dependencies.library }

    func run() async -> Bool {
        let selection = await StorySelection(dependencies: dependencies)
        guard !selection.fetched.isStoredCopy else {
            Console.complain("nothing was downloaded")
            return false
        }
        var stories: [Story] = []
        let hasAllStories = await selection.forEachRow { stories.append($0.story) }
        guard !stories.isEmpty else { return hasAllStories }
        if feed.kind.libraryList == nil {
            let earlier = await library.cachedList(of: feed)?.list
            library.record(
                LibraryChange.replacing(earlier, of: feed, with: selection.fetched.listing, now: dependencies.clock.now)
            )
        }

        let outcomes = await downloadAll(stories)
        let kept = outcomes.filter { $0.storeFailure == nil }
        let articles = kept.count { $0.copy.article != nil }.counting("article")
        let discussions = kept.count { $0.copy.discussion != nil }.counting("discussion")
        Console.print(
            "Kept \(kept.count.counting("story", plural: "stories")) of \(feed.name), with \(articles) and \(discussions)."
        )
        return hasAllStories && outcomes.allSatisfy(\.isWhole)
    }

    private func downloadAll(_ stories: [Story]) async -> [Outcome] {
        await withTaskGroup(of: Outcome.self) { group in
            let start = dependencies.clock.now.wallTime
            var waiting = Array(stories.enumerated())[...]
            var outcomes: [Outcome] = []
            func startNext() {
                guard let (index, story) = waiting.popFirst() else { return }
                // Downloads are listed latest first, so these times keep the feed's order.
                group.addTask { await download(story, at: start - Seconds(index) / 1000) }
            }
            for _ in 0..<Self.storiesAtOnce {
                startNext()
            }
            Console.showProgress(Self.bar(done: 0, of: stories.count))
            while let outcome = await group.next() {
                outcomes.append(outcome)
                Console.showProgress(nil)
                for problem in outcome.problems {
                    Console.complain("\(outcome.story.title.limited(to: 50)) (\(outcome.story.id.key)): \(problem)")
                }
                Console.showProgress(Self.bar(done: outcomes.count, of: stories.count))
                startNext()
            }
            Console.showProgress(nil)
            return outcomes
        }
    }

    private func download(_ story: Story, at time: Timestamp) async -> Outcome {
        let copy = await dependencies.copier.copy(of: story)
        let failure = await library.keepDownload(
            of: story, article: copy.article, discussion: copy.discussion, at: time)
        return Outcome(story: story, copy: copy, storeFailure: failure)
    }

    private static func bar(done: Int, of total: Int) -> String {
        let filled = barWidth * done / total
        return "[" + String(repeating: "#", count: filled) + .spaces(barWidth - filled) + "] \(done)/\(total)"
    }
}
