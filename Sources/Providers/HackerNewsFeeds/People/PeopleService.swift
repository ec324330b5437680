import HackerNews
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

extension ServiceID {
    fileprivate static let people: ServiceID = ServiceID("people")
}

extension ServiceDescription {
    /// The Hacker News user feeds: each person's posts, and the replies to the user.
    package static var people: ServiceDescription {
        var service = ServiceDescription(id: .people, address: nil, feedKinds: [.replies, .user]) { context in
            ServiceSources(feeds: PeopleSource(context: context))
        }
        service.options = [.user]
        service.defaultTabs = { options in options[.user] == nil ? [] : [Feed(.replies)] }
        service.authors = PeopleDescription(site: .hackerNews, feedKind: .user, ownName: .user)
        return service
    }
}

extension FeedKind {
    fileprivate static let replies: FeedKind = FeedKind(
        service: .people, name: "replies", summary: "Replies to you on Hacker News",
        order: .newestFirst, pace: .ownSchedule, traits: [.hasDiscussions, .listsReplies],
        wording: wording(whenEmpty: "Nobody has answered your latest stories and comments yet."))

    fileprivate static let user: FeedKind = FeedKind(
        service: .people, name: "user", argument: Argument("NAME"),
        summary: "A person's stories and comments on Hacker News",
        order: .newestFirst, pace: .fixed(120), traits: [.hasDiscussions, .hasGrowingKeys, .hasChangingStories],
        wording: wording(whenEmpty: "They have posted nothing that is still there."))

    private static func wording(whenEmpty sentence: Message) -> Wording {
        var wording = Wording(outage: "Cannot reach Hacker News")
        wording.empty = { _ in [sentence] }
        return wording
    }
}

extension ServiceOption {
    package static let user: ServiceOption = {
        var option = ServiceOption(
            name: "user", placeholder: "NAME", summary: "Your Hacker News name, for replies; no password is needed"
        ) { text throws(UsageError) in
            let name = String(text.trimmingPrefix("@"))
            guard name.isEmpty || HackerNewsUser.isPossibleName(name) else {
                throw UsageError(expected: "a name of letters, digits, - and _", found: text)
            }
            return name.nonEmpty
        }
        option.example = "your_name"
        option.demoValues = ["oxbow"]
        return option
    }()
}
