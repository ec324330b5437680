import Foundation
import NewsbellHTTP
import NewsbellPlatform

/// An invented Lobsters behind `FakeServices`.
final class FakeLobsters: Sendable {
    typealias Fields = FakeServices.Fields

    private let stories = Locked<[Fields]>([])
    private let comments = Locked<[String: [Fields]]>([:])
    private let site: FakeServices
    private let clock: any TimeSource

    init(_ site: FakeServices, clock: any TimeSource) {
        self.site = site
        self.clock = clock
        restore()
    }

    /// The times of all requests.
    var times: [Instant] {
        site.state.withLock { $0.log.filter { $0.request.url.contains("lobste") }.map(\.instant) }
    }

    /// Ends any fault that a test has set.
    func restore() {
        site.fault = { [self] in $0.url.contains("lobste") ? answer($0) : nil }
    }

    @discardableResult
    func post(_ title: String, url: String = "", tags: [String] = ["unix"]) -> String {
        let id = "s\(stories.current.count)"
        let story: Fields = [
            "short_id": id, "title": title, "url": url, "tags": tags, "score": 7, "submitter_user": "oxbow",
            "created_at": date, "description": "",
        ]
        stories.withLock { $0.insert(story, at: 0) }
        return id
    }

    func reply(_ id: String, on story: String, _ html: String, _ fields: Fields = [:]) {
        let comment: Fields = ["short_id": id, "comment": html, "commenting_user": "fernwire", "created_at": date]
        comments.withLock { $0[story, default: []].append(comment.merging(fields) { $1 }) }
    }

    private var date: String { Date(timeIntervalSince1970: clock.now.wallTime).ISO8601Format() }

    private func answer(_ request: HTTPRequest) -> HTTPResponse {
        let steps = (URLComponents(string: request.url)?.path ?? "").replacing(".json", with: "").split(separator: "/")
        let name = String(steps.last ?? "")
        let all = stories.current.map { story in
            story.merging(["comment_count": comments.current[story["short_id"] as? String ?? ""]?.count ?? 0]) { $1 }
        }
        var value: Any? = all
        if steps.dropLast().last == "s" {
            value = all.first { $0["short_id"] as? String == name }?.merging(["comments": comments.current[name] ?? []])
            { $1 }
        } else if steps.dropLast().last == "c" {
            let story = comments.current.first { $1.contains { $0["short_id"] as? String == name } }?.key
            value = story.map { ["short_id": name, "url": "https://lobste.rs/s/\($0)/a_title#c_\(name)"] }
        } else if steps.dropLast().last == "t" {
            let tagged = all.filter {
                !Set($0["tags"] as? [String] ?? []).isDisjoint(with: name.components(separatedBy: ","))
            }
            value = tagged.isEmpty ? nil : tagged
        }
        guard let value else { return HTTPResponse(status: 404) }
        return HTTPResponse(status: 200, body: (try? JSONSerialization.data(withJSONObject: value)) ?? Data())
    }
}
