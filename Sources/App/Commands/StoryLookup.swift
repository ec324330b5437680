import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellSettings
import NewsbellText

/// Finds the story that a command's argument names.
struct StoryLookup: Sendable {
    let dependencies: Dependencies
    let subject: Invocation.Subject

    private var key: String {
        switch subject {
        case .post(let post): dependencies.services.catalog.name(of: post.id)
        case .page(let key), .key(let key): key
        }
    }

    private var ids: [StoryID] {
        guard case .post(let post) = subject else { return dependencies.services.catalog.ids(withKey: key) }
        return [post.id]
    }

    func fromLibraryOrService() async -> Story? {
        if let stored = await fromLibrary() { return stored }
        return await fromService()
    }

    private func fromLibrary() async -> Story? {
        await dependencies.library.firstStory(among: ids)
    }

    /// Falls back on the library. Prints the failure if the library has no such story either.
    func fromService() async -> Story? {
        let stored = await fromLibrary()
        switch await dependencies.waiting(withCopy: stored != nil, for: fetch) ?? .failure(.tooSlow) {
        case .success(let story): return story
        case .failure(let failure): return await fallBack(on: stored, after: failure)
        }
    }

    @Sendable private func fetch() async -> Result<Story, Failure> {
        for id in ids {
            switch await dependencies.services.story(id, validator: nil) {
            case .found(let story, _): return .success(story)
            case .failed(let failure): return .failure(failure)
            case .missing, .forgotten, .unchanged: continue
            }
        }
        guard case .post(let post) = subject, let source = dependencies.services.discussions(of: post.id.service) else {
            return .failure(.refused(advice: "No stored story has the id \(key.cleanedLine)"))
        }
        return .failure(source.failure(forUnknown: post.id.post))
    }

    private func fallBack(on stored: Story?, after failure: Failure) async -> Story? {
        let reporter = Reporter(dependencies: dependencies)
        guard let stored else {
            if case .page(let url) = subject { return Story(page: url.withoutPassword) }
            reporter.complain(of: failure, about: "item \(key)")
            return nil
        }
        // For a story with a link, the age of the page's copy is reported instead.
        if failure.isOutage, stored.pageLink == nil, let time = await dependencies.library.cachingTime(of: stored.id) {
            reporter.noteCopy(from: time)
        }
        return stored
    }
}
