/// One of the service's story lists.
public enum HackerNewsList: String, CaseIterable, Sendable {
    case new, top, best, ask, show
    case jobs = "job"

    var path: String { "\(rawValue)stories.json" }
}
