import HackerNews
import NewsModel
import NewsbellHTTP
import ServiceKit
import SystemCalls
import Text

/// Fetches profiles. One can be a megabyte, so the last few are kept and asked for conditionally.
struct Profiles: Sendable {
    private struct Known {
        let user: HackerNewsUser
        let etag: String?
    }

    private static let keptProfiles: Int = 32

    let api: FirebaseAPI
    private let known: Locked<[String: Known]> = Locked([:])

    func user(named name: String) async throws(Failure) -> HackerNewsUser {
        let unknownName = Failure.refused(
            advice:
                "Hacker News lists no user “\(name.limited(to: 40))”. Case matters, and only those who have posted are listed"
        )
        guard HackerNewsUser.isPossibleName(name) else { throw unknownName }

        let earlier = known.withLock { $0[name] }
        let reply: ConditionalReply<HackerNewsUser?>
        do {
            reply = try await api.user(named: name, unless: earlier?.etag)
        } catch {
            throw Failure(error)
        }
        if case .unchanged = reply, let earlier { return earlier.user }
        guard case .changed(let user?, let etag) = reply else { throw unknownName }
        known.withLock { known in
            if known.count >= Self.keptProfiles {
                known = [:]
            }
            known[name] = Known(user: user, etag: etag)
        }
        return user
    }
}
