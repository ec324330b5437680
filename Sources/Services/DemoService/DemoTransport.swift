import FoundationEssentials
import NewsbellHTTP
import Scheduling
import Text

/// Stands in for the network under `--demo`, so that the real clients run on invented news.
package struct DemoTransport: HTTPTransport {
    private let clock: any TimeSource
    private let start: ClockReading

    package init(clock: any TimeSource) {
        self.clock = clock
        start = clock.now
    }

    package func send(_ request: HTTPRequest) async throws(HTTPError) -> HTTPResponse {
        // The demo has no event streams.
        guard request.receiver == nil else { return HTTPResponse(status: 404) }
        let address = URLComponents(string: request.url)
        var query: [String: String] = [:]
        for item in address?.queryItems ?? [] {
            query[item.name] = item.value
        }
        let fileName = String(address?.path.split(separator: "/").last ?? "")
        return HTTPResponse(status: 200, body: Data(body(of: fileName, query: query).utf8))
    }

    package func dropConnections(to url: String) {}

    private func body(of fileName: String, query: [String: String]) -> String {
        let site = DemoHackerNews(start: start.wallTime, now: start.wallTime(at: clock.now.instant))
        let press = DemoPress(start: start.wallTime)
        let name = String(fileName.prefix { $0 != "." })
        return switch name {
        case "search": site.search(query["query"] ?? "", newestFirst: false).text
        case "search_by_date": site.search(query["query"] ?? "", newestFirst: true).text
        case "top-headlines", "everything": press.articles(query).text
        case "sources": press.sources.text
        case _ where fileName.hasSuffix(".svg"): press.picture(number: Int(name) ?? 0)
        default: site.resource(name).text
        }
    }
}

extension Array {
    /// An element picked by any number, the same each time.
    subscript(wrapping number: Int) -> Element {
        self[(number % count + count) % count]
    }
}
