import FoundationEssentials
import NewsbellHTTP
import NewsbellPlatform
import NewsbellText

/// Replaces the network under `--demo`, so that the real clients run on invented news.
package struct DemoTransport: HTTPTransport {
    private let clock: any TimeSource
    private let start: ClockReading

    package init(clock: any TimeSource) {
        self.clock = clock
        start = clock.now
    }

    package func send(_ request: HTTPRequest) async throws(HTTPError) -> HTTPResponse {
        // The demo has no event streams.
        guard request.receiver == nil, let address = WebAddress(request.url) else { return HTTPResponse(status: 404) }
        let fileName = String(address.path.split(separator: "/").last ?? "")
        if fileName == "feed.xml", let feed = DemoBlog(host: address.host, start: start.wallTime).feed {
            return HTTPResponse(status: 200, body: Data(feed.utf8))
        }
        if address.host == "lobste.rs" {
            let site = DemoLobsters(start: start.wallTime, now: start.wallTime(at: clock.now.instant))
            return HTTPResponse(status: 200, body: Data(site.reply(to: address).text.utf8))
        }
        if address.host.hasSuffix(".example"), !fileName.contains(".") {
            let page = DemoPage(title: title(ofPage: fileName))
            return HTTPResponse(
                status: 200, body: Data(page.html.utf8), headers: HTTPHeaders(["Content-Type": "text/html"]))
        }
        let folder = address.path.split(separator: "/").dropLast().last
        return HTTPResponse(status: 200, body: Data(body(of: fileName, in: folder, query: address).utf8))
    }

    package func dropConnections(to url: String) {}

    private func title(ofPage name: String) -> String {
        let story = Int(name).flatMap { DemoStory.holding(item: $0, start: start.wallTime, now: start.wallTime) }
        return story?.title ?? "The clock that was almost right"
    }

    private func body(of fileName: String, in folder: Substring?, query: WebAddress) -> String {
        let site = DemoHackerNews(start: start.wallTime, now: start.wallTime(at: clock.now.instant))
        let press = DemoPress(start: start.wallTime)
        let name = String(fileName.prefix { $0 != "." })
        return switch name {
        case _ where folder == "user": site.user(name).text
        case "search": site.search(query, newestFirst: false).text
        case "search_by_date": site.search(query, newestFirst: true).text
        case "top-headlines", "everything": press.articles(query).text
        case "sources": press.sources.text
        case _ where fileName.hasSuffix(".svg"): press.picture(number: Int(name) ?? 0)
        default: site.resource(name).text
        }
    }
}

extension Array {
    /// Indexes the array modulo its length. Negative numbers are allowed.
    subscript(wrapping number: Int) -> Element {
        self[(number % count + count) % count]
    }
}
