import NewsbellModel

/// Tracks which loaded stories have their link on another discussion site too.
struct CrossPosts: Sendable {
    /// For each such story, the other site.
    private(set) var otherSites: [StoryID: ServiceID] = [:]

    private var links: [StoryID: String] = [:]
    private var stories: [String: [StoryID]] = [:]

    mutating func add(_ story: Story) {
        let link = story.discussion == nil || story.isWithdrawn ? nil : story.identity.link
        guard link != links[story.id] else { return }
        remove(story.id)

        guard let link else { return }
        links[story.id] = link
        stories[link, default: []].append(story.id)
        update(link)
    }

    mutating func remove(_ id: StoryID) {
        guard let link = links.removeValue(forKey: id) else { return }
        otherSites[id] = nil
        let rest = stories[link, default: []].filter { $0 != id }
        stories[link] = rest.isEmpty ? nil : rest
        update(link)
    }

    private mutating func update(_ link: String) {
        let ids = stories[link] ?? []
        for id in ids {
            otherSites[id] = ids.first { $0.service != id.service }?.service
        }
    }
}
