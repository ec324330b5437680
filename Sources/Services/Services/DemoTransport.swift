import Feeds
import FoundationEssentials
import NewsbellHTTP
import Text

/// Stands in for the network under `--demo`, so that the real clients run on invented news.
package struct DemoTransport: HTTPTransport {
    private let clock: any WallClock
    private let start: Timestamp

    package init(clock: any WallClock) {
        self.clock = clock
        start = clock.now
    }

    package func send(_ request: HTTPRequest) async throws(HTTPError) -> HTTPResponse {
        let address = URLComponents(string: request.url)
        let query = Dictionary((address?.queryItems ?? []).map { ($0.name, $0.value ?? "") }) { first, _ in first }
        let name = String(address?.path.split(separator: "/").last ?? "")
        let site = DemoHackerNews(start: start, now: clock.now)
        let press = DemoPress(start: start)
        let reply: JSON
        switch name {
        case "search", "search_by_date": reply = site.search(query, byDate: name == "search_by_date")
        case "top-headlines", "everything": reply = press.articles(query)
        case "sources": reply = press.sources
        case _ where name.hasSuffix(".svg"):
            return HTTPResponse(status: 200, body: Data(press.picture(named: name).utf8))
        default: reply = site.resource(String(name.prefix { $0 != "." }))
        }
        return HTTPResponse(status: 200, body: Data(reply.text.utf8))
    }

    package func dropConnections(to url: String) {}
}

extension Array {
    /// An element picked by any number, the same each time.
    subscript(wrapping number: Int) -> Element { self[(number % count + count) % count] }
}
