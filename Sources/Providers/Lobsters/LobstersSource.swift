import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// The lists, stories and discussions of Lobsters.
struct LobstersSource: FeedSource, StorySource, WholeThreadSource, DiscussionFinder {
    static let period: Seconds = .minute

    /// A key that is held down must not send a request each time.
    private static let shortestRefreshGap: Seconds = 5
    private static let followedPeriod: Seconds = 5 * .minute

    let client: LobstersClient
    let clock: any TimeSource

    var period: Seconds { Self.period }
    var site: ServiceID { .lobsters }
    var isCostly: Bool { true }

    func poll(_ request: PollRequest) async -> Poll {
        let list = LobstersList(argument: request.feed.argument)
        let order = LobstersClient.Order(
            path: list.path, share: request.urgency == .background ? .background : .list,
            maximumAge: Self.maximumAge(at: request.urgency))

        switch await stories(order) {
        case .success(let stories):
            return Poll(listing: Listing(stories: stories))
        case .failure(let failure):
            guard failure == .status(404), case .tagged(let tags) = list else { return Poll(failure: failure) }
            return Poll(failure: .refused(advice: "Lobsters has no tag \(tags.joined(separator: " or no tag "))"))
        }
    }

    /// For a comment, returns its story. Drops the comment ids, so that the story equals its copy from a list.
    func story(_ id: StoryID, validator: String?) async -> Fetched<Story> {
        switch await place(of: id.post) {
        case .failure(let failure):
            return .failed(failure)
        case .success(let place):
            return await thread(place.id.post, share: .background, maximumAge: Self.followedPeriod).map { thread in
                var story = thread.story
                story.replies = []
                return story
            }
        }
    }

    func place(of post: PostID) async -> Result<PostReference, Failure> {
        guard let comment = LobstersPages.comment(namedBy: post.description) else {
            return .success(PostReference(StoryID(service: .lobsters, key: post.description)))
        }
        // A comment never moves to another story.
        let order = LobstersClient.Order(
            path: "c/\(comment).json", share: .discussion, maximumAge: .day, isShared: false)
        let story = await client.fetch(order) { (fields: LenientObject) in
            fields.text("url").flatMap(LobstersPages.post)?.post
        }
        return story.map { PostReference(StoryID(service: .lobsters, key: $0.description), comment: comment) }
            .mapError { $0 == .status(404) ? .refused(advice: "Lobsters has no comment \(comment)") : $0 }
    }

    func story(ofDiscussion id: PostID, validator: String?) async -> Fetched<Story> {
        await thread(id, urgency: .onScreen).map(\.story)
    }

    func thread(_ id: PostID, urgency: PollRequest.Urgency) async -> Fetched<WholeThread> {
        await thread(
            id, share: urgency == .background ? .preview : .discussion, maximumAge: Self.maximumAge(at: urgency))
    }

    func failure(forUnknown post: PostID) -> Failure {
        .refused(advice: "Lobsters has no story \(post); for a tag, use --feed lobsters:\(post)")
    }

    func stories(withLink url: String) async -> Result<[Story], Failure> {
        guard let link = WebAddress(url.withoutSecrets)?.withoutTracking else { return .success([]) }
        let order = LobstersClient.Order(
            path: "stories/url/all", query: [("url", link)], share: .list, maximumAge: Self.shortestRefreshGap,
            isShared: false)
        let found = await stories(order)
        return found.map { $0.having(link: url) }.flatMapError { $0 == .status(404) ? .success([]) : .failure($0) }
    }

    /// A command always asks, since its user is waiting for what is there now.
    private static func maximumAge(at urgency: PollRequest.Urgency) -> Seconds {
        switch urgency {
        case .oneOff: 0
        case .demanded: shortestRefreshGap
        case .onScreen, .background: period
        }
    }

    private func stories(_ order: LobstersClient.Order) async -> Result<[Story], Failure> {
        await client.fetch(order) { (listed: [LenientObject]) in
            let stories = listed.compactMap(Story.init(lobsters:))
            return stories.isEmpty && !listed.isEmpty ? nil : stories
        }
    }

    private func thread(_ id: PostID, share: RequestLimits.Share, maximumAge: Seconds) async -> Fetched<WholeThread> {
        guard id.description.isPlainKey else { return .missing }
        let order = LobstersClient.Order(path: "s/\(id).json", share: share, maximumAge: maximumAge, isShared: false)

        return switch await client.fetch(order, read: WholeThread.init(lobsters:)) {
        case .success(let thread): .found(thread, validator: nil)
        case .failure(.status(404)): .missing
        case .failure(let failure): .failed(failure)
        }
    }
}
