import NewsbellArticles
import NewsbellEngine
import NewsbellLibrary
import NewsbellModel
import NewsbellSettings

/// Saves a story or marks it read, or takes that back.
struct MarkCommand: Sendable {
    let dependencies: Dependencies
    let subject: Invocation.Subject
    let mark: Invocation.Mark

    func run() async -> Bool {
        let lookup = StoryLookup(dependencies: dependencies, subject: subject)
        var found = await lookup.fromStore()
        if found == nil {
            found = await lookup.fromService()
        }
        guard var story = found else { return false }
        if case .page(let url) = subject, story.id.service == .page, mark == .saved {
            story = Story(
                page: story.id.key, article: await dependencies.articles.latest(PageLink(url, from: .user)).article)
        }

        let store = dependencies.store
        store.record(changes(for: story))
        if await !store.catchUp().isBehind, mark == .saved {
            _ = await OfflineCopier(dependencies.copier).copy(story)
        }
        guard let unwritten = store.finish() else { return true }
        Console.complain(unwritten.report)
        return !unwritten.isAnyLost
    }

    private func changes(for story: Story) -> [StoreChange] {
        let now = dependencies.clock.now.wallTime
        return switch mark {
        case .saved: [.keptStory(story), .mark(.saved(story.id, at: now))]
        case .unsaved: [.mark(.unsaved(story.id))]
        case .read:
            (story.readMarks(at: now) + [.visitedAlerts(story.id)]).map(StoreChange.mark) + [.visited(story, at: now)]
        case .unread: story.unreadMarks.map(StoreChange.mark)
        }
    }
}
