import NewsbellArticles
import NewsbellEngine
import NewsbellLibrary
import NewsbellModel
import NewsbellSettings

/// Saves a story or marks it read, or undoes either.
struct MarkCommand: Sendable {
    let dependencies: Dependencies
    let subject: Invocation.Subject
    let mark: Invocation.Mark

    func run() async -> Bool {
        let lookup = StoryLookup(dependencies: dependencies, subject: subject)
        guard var story = await lookup.fromLibraryOrService() else { return false }
        if case .page(let url) = subject, story.id.service == .page, mark == .saved {
            story = Story(
                page: story.id.key, article: await dependencies.articles.latest(PageLink(url, from: .user)).article)
        }

        dependencies.library.record(changes(for: story).map(LibraryChange.mark))
        if mark == .saved, await dependencies.library.view(for: ViewRequest()).failure == nil {
            _ = await OfflineCopier(dependencies.copier).copy(story)
        }
        return Reporter(dependencies: dependencies).finishWriting()
    }

    private func changes(for story: Story) -> [MarkChange] {
        let now = dependencies.clock.now.wallTime
        return switch mark {
        case .saved: [.saved(story, at: now)]
        case .unsaved: [.unsaved(story)]
        case .read: story.reading(at: now) + [.visitedAlerts(story.id)]
        case .unread: [.unread(story.identity)]
        }
    }
}
