import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

extension ServiceID {
    static let lobsters: ServiceID = ServiceID("lobsters")
}

extension ServiceDescription {
    package static var lobsters: ServiceDescription {
        let address = Address(standard: LobstersPages.origin + "/", variable: "NEWSBELL_LOBSTERS_URL")
        var service = ServiceDescription(id: .lobsters, address: address, feedKinds: [.lobsters]) { context in
            let source = LobstersSource(client: LobstersClient(context: context), clock: context.clock)
            var sources = ServiceSources(feeds: source, stories: source, discussions: source)
            sources.finder = source
            return sources
        }
        service.suggestedFeeds = { _ in ["newest", "active"].map { Feed(.lobsters, argument: $0) } }
        service.site = DiscussionSite(
            title: "Lobsters", ids: .qualified, post: LobstersPages.post, address: LobstersPages.address)
        return service
    }
}

extension FeedKind {
    fileprivate static let lobsters: FeedKind = {
        var argument = Argument("TAG+TAG", isOptional: true, ignoresCase: true)
        argument.order = { LobstersList(argument: $0).order }
        argument.summary = { LobstersList(argument: $0).summary }
        return FeedKind(
            service: .lobsters, name: "lobsters", argument: argument,
            summary: "Lobsters: the front page, tags, or the lists newest and active",
            order: .ranked, pace: .fixed(LobstersSource.period), traits: [.hasDiscussions],
            wording: Wording(outage: "Cannot reach Lobsters"))
    }()
}

enum LobstersList: Equatable {
    case hottest, newest, active
    case tagged([String])

    init(argument: String?) {
        switch argument {
        case nil, "hottest": self = .hottest
        case "newest": self = .newest
        case "active": self = .active
        // Only a `+` before a letter or a digit separates tags, because `c++` is one.
        case let tags?: self = .tagged(tags.split(separator: /\+(?=[a-z0-9])|[, ]/).map(String.init))
        }
    }

    var path: String {
        switch self {
        case .hottest: "hottest.json"
        case .newest: "newest.json"
        case .active: "active.json"
        case .tagged(let tags):
            "t/"
                + tags.map { $0.percentEncoded { !"+-_".contains($0) && !String($0).isPlainKey } }.sorted()
                .joined(separator: ",") + ".json"
        }
    }

    var summary: String {
        switch self {
        case .hottest: "The front page of Lobsters"
        case .newest: "The newest stories on Lobsters"
        case .active: "The discussions that are active on Lobsters"
        case .tagged(let tags): "Stories on Lobsters tagged " + tags.joined(separator: " or ")
        }
    }

    var order: FeedKind.Order {
        self == .hottest || self == .active ? .ranked : .newestFirst
    }
}

/// The addresses of the site's pages, which stay the same when requests go to another address.
enum LobstersPages {
    static let origin: String = "https://lobste.rs"
    /// Stories and comments have ids of the same form, so this marks a comment's.
    private static let commentPrefix: String = "c_"

    static func address(of post: PostID, in story: PostID) -> String {
        "\(origin)/s/\(story)" + (post == story ? "" : "#\(commentPrefix)\(post)")
    }

    /// Reads `/s/ID`, which a title and `#c_COMMENT` may follow, and `/c/COMMENT`.
    static func post(at text: String) -> (post: PostID, comment: PostID?)? {
        guard let address = WebAddress(text), address.site == "lobste.rs" else { return nil }
        let steps = address.path.split(separator: "/").map(String.init)
        guard steps.count >= 2, steps[1].isPlainKey else { return nil }
        return switch steps[0] {
        case "s": (PostID(steps[1]), address.fragment.flatMap(comment(namedBy:)))
        case "c": (.name(commentPrefix + steps[1]), nil)
        default: nil
        }
    }

    /// Reads `c_COMMENT`.
    static func comment(namedBy text: String) -> PostID? {
        let key = String(text.dropFirst(commentPrefix.count))
        return text.hasPrefix(commentPrefix) && key.isPlainKey ? .name(key) : nil
    }
}
