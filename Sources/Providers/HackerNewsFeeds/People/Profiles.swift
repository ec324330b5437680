import HackerNews
import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Fetches profiles. A profile can be a megabyte, so recent ones are cached and refetched conditionally.
struct Profiles: Sendable {
    private struct Known {
        let user: HackerNewsUser
        let etag: String?
    }

    let api: FirebaseAPI
    private let known: RecentValues<String, Known> = RecentValues(capacity: 32)

    func user(named name: String) async throws(Failure) -> HackerNewsUser {
        let unknownName = Failure.refused(
            advice:
                "Hacker News lists no user “\(name.limited(to: 40))”. Case matters, and only those who have posted are listed"
        )
        guard HackerNewsUser.isPossibleName(name) else { throw unknownName }

        let earlier = known[name]
        let reply: ConditionalReply<HackerNewsUser?>
        do {
            reply = try await api.user(named: name, unless: earlier?.etag)
        } catch {
            throw Failure(error)
        }
        if case .unchanged = reply, let earlier { return earlier.user }
        guard case .changed(let user?, let etag) = reply else { throw unknownName }
        known.keep(Known(user: user, etag: etag), for: name)
        return user
    }
}
