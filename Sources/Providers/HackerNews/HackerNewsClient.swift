import FoundationEssentials
import NewsbellHTTP

/// Reads Hacker News. Copies of a client share their connections.
///
/// Every request has a deadline and a size limit, verifies TLS, ends when its task is cancelled, and is
/// retried twice after a temporary failure.
public struct HackerNewsClient: Sendable {
    /// The address of the real service.
    public static let defaultBaseURL: String = "https://hacker-news.firebaseio.com/v0/"

    private let api: FirebaseAPI

    /// - Parameters:
    ///   - baseURL: The address that paths such as `topstories.json` are added to.
    ///   - deadline: How long one attempt may take.
    public init(baseURL: String = defaultBaseURL, deadline: Duration = .seconds(10)) {
        let client = JSONClient(transport: RedirectFollower(CurlTransport()), retries: .standard)
        self.init(api: FirebaseAPI(baseURL: baseURL, deadline: deadline, client: client))
    }

    package init(api: FirebaseAPI) {
        self.api = api
    }

    /// A story or any other item, dead and deleted ones too; nil if the service does not know the id (yet).
    public func item(_ id: Int) async throws(HackerNewsError) -> HackerNewsItem? {
        do {
            let reply = try await api.item(id, unless: nil, priority: .normal)
            return reply.value ?? nil
        } catch {
            throw HackerNewsError(error)
        }
    }

    /// The ids of a list, each once, in the service's order.
    public func ids(of list: HackerNewsList) async throws(HackerNewsError) -> [Int] {
        do {
            return try await api.ids(of: list, unless: nil).value ?? []
        } catch {
            throw HackerNewsError(error)
        }
    }
}
