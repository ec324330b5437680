import NewsbellModel
import NewsbellProviderKit
import NewsbellScreens
import NewsbellSettings
import NewsbellText

/// Prints every discussion of a link.
struct DiscussionsCommand: Sendable {
    let dependencies: Dependencies
    let subject: Invocation.Subject

    private var catalog: FeedCatalog { dependencies.services.catalog }

    func run() async -> Bool {
        guard let story = await story() else { return false }
        guard await !dependencies.services.isPrivate(story) else {
            DiscussionSearch(of: story, catalog: catalog).found.forEach(print)
            Console.complain("this entry is from a private feed; to send its link, give the link in place of the id")
            return false
        }

        let search = await dependencies.services.discussions(of: story)
        search.found.forEach(print)
        for (site, failure) in search.failures {
            Reporter(dependencies: dependencies).complain(of: failure, about: "the discussions on \(site)")
        }
        if search.found.isEmpty, search.failures.isEmpty {
            Console.complain("no discussion of this link was found")
        }
        return search.failures.isEmpty
    }

    private func story() async -> Story? {
        if case .page(let url) = subject { return Story(page: url.withoutPassword) }
        return await StoryLookup(dependencies: dependencies, subject: subject).fromLibraryOrService()
    }

    private func print(_ discussion: FoundDiscussion) {
        let story = discussion.story
        let id = discussion.id.map(catalog.name)
        guard dependencies.invocation.wantsJSON else {
            let facts = discussion.facts(catalog: catalog, time: dependencies.time) + [id.map { "id " + $0 }]
            let summary = "(\(facts.compactMap { $0 }.joined(separator: " · ")))"
            return Console.print([story?.title, summary, discussion.url].compactMap { $0 }.joined(separator: "  "))
        }

        let json = JSON(fields: [
            "id": JSON(id), "site": JSON(discussion.host), "url": JSON(discussion.url), "title": JSON(story?.title),
            "time": JSON(story?.time), "score": JSON(story?.score), "comments": JSON(story?.comments),
        ])
        Console.print(json.text)
    }
}
