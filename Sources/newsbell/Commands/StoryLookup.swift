import NewsModel
import Scheduling
import ServiceKit
import Settings
import Store
import Text

/// Finds the story that a command's argument names.
struct StoryLookup: Sendable {
    let dependencies: Dependencies
    let subject: Invocation.Subject

    var key: String {
        switch subject {
        case .item(let number): String(number)
        case .page(let key), .key(let key): key
        }
    }

    private var ids: [StoryID] {
        (dependencies.services.catalog.services.map(\.id) + [.page]).map { StoryID(service: $0, key: key) }
    }

    func fromStore() async -> Story? {
        await dependencies.store.firstStory(among: ids)
    }

    /// It falls back on the store, and says why if there is no story there either.
    func fromService() async -> Story? {
        var failure = Failure.refused(advice: "No stored story has the id \(key.cleanedLine)")
        let stored = await fromStore()
        if case .item(let number) = subject, let source = dependencies.services.discussions {
            let answer = await dependencies.waiting(withCopy: stored != nil) {
                await source.story(ofDiscussion: number, validator: nil)
            }
            switch answer ?? .failed(.tooSlow) {
            case .found(let story, _) where story.score != nil: return story
            case .found(let item, _):
                // As a row of a list, a comment has its story's title.
                guard case .found(let row, _) = await dependencies.services.story(item.id, validator: nil) else {
                    return item
                }
                return row
            case .failed(let cause): failure = cause
            case .missing, .forgotten, .unchanged: failure = source.failure(forUnknownItem: number)
            }
        } else {
            for id in ids {
                if case .found(let story, _) = await dependencies.services.story(id, validator: nil) { return story }
            }
        }
        if let stored {
            // A page says its own age.
            if failure.isOutage, stored.pageLink == nil, let time = await dependencies.store.storingTime(of: stored.id)
            {
                Reporter(dependencies: dependencies).noteCopy(from: time)
            }
            return stored
        }
        if case .page(let url) = subject { return Story(page: url.withoutPassword) }
        Reporter(dependencies: dependencies).complain(of: failure, about: "item \(key)")
        return nil
    }
}
