import HackerNews
import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// Polls the `user:NAME` and `replies` feeds.
struct PeopleSource: FeedSource {
    private let profiles: Profiles
    private let api: FirebaseAPI
    private let index: ReplyIndex
    private let clock: any TimeSource
    private let replyWatch: Locked<ReplyWatch?> = Locked(nil)

    init(context: ServiceContext) {
        api = FirebaseAPI(context: context)
        profiles = Profiles(api: api)
        index = ReplyIndex(context: context)
        clock = context.clock
    }

    func poll(_ request: PollRequest) async -> Poll {
        if let name = request.feed.argument {
            return await items(of: name)
        }
        guard let name = request.options[.user] else {
            return Poll(
                failure: .refused(
                    advice:
                        "Replies need your Hacker News name. In the reader, type :user NAME; for a command, add --user NAME"
                ))
        }
        let earlier = replyWatch.current.flatMap { $0.name == name ? $0 : nil }
        var watch = earlier ?? ReplyWatch(name: name, profiles: profiles, api: api, index: index)
        let now = clock.now.instant
        var poll = await watch.poll(now: now, isDemanded: request.urgency == .demanded)
        poll.nextPoll = now + ReplyWatch.period
        if !Task.isCancelled {
            replyWatch.withLock { [watch] in $0 = watch }
        }
        return poll
    }

    private func items(of name: String) async -> Poll {
        do {
            let user = try await profiles.user(named: name)
            var listing = Listing(ids: user.items.map(StoryID.init(hackerNewsItem:)))
            listing.profile = Profile(user)
            return Poll(listing: listing)
        } catch {
            return Poll(failure: error)
        }
    }
}

extension Profile {
    fileprivate init(_ user: HackerNewsUser) {
        self.init()
        karma = user.karma?.asCount
        joined = user.created?.asTime
        about = user.about?.asMarkup
        itemCount = user.itemCount
    }
}
