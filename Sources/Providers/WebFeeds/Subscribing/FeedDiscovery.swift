import FoundationEssentials
import NewsbellHTTP
import NewsbellLibrary
import NewsbellMarkup
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// Finds the feed at an address, or the feed that the page at that address links to, and stores its entries.
package struct FeedDiscovery: Sendable {
    package struct Found: Sendable {
        package let subscription: Subscription
        package let title: String?
        /// The addresses of the page's other feeds.
        package var others: [String] = []
    }

    private static let feedTypes: [String] = ["application/rss+xml", "application/atom+xml", "application/feed+json"]
    /// The most feeds to try from one page, when the first ones are broken.
    private static let mostTries: Int = 3

    private let context: ServiceContext

    package init(context: ServiceContext) {
        self.context = context
    }

    /// An address that is typed without a scheme is taken to be https.
    package func feed(at typed: String, tags: [String]) async -> Result<Found, Failure> {
        let url = typed.contains("://") ? typed : "https://" + typed
        do throws(Failure) {
            guard let subscription = Subscription(url: url, tags: tags) else {
                throw .refused(advice: "it is not an http(s) address")
            }
            let response = try await download(subscription.url, reach: .anywhere)
            do {
                return .success(try await take(response, as: subscription))
            } catch {
                return .success(try await feed(namedBy: response, tags: tags, otherwise: error))
            }
        } catch {
            return .failure(error)
        }
    }

    private func feed(namedBy page: HTTPResponse, tags: [String], otherwise cause: ParsedFeed.Failure)
        async throws(Failure) -> Found
    {
        let addresses = Self.feedAddresses(in: page)
        var failure = Failure.refused(advice: cause == .webPage ? "it is a page that names no feed" : cause.reason)
        for address in addresses.prefix(Self.mostTries) {
            guard let subscription = Subscription(url: address.carryingPassword(of: page.url), tags: tags) else {
                continue
            }
            let isOnSameHost = WebAddress(address)?.host == WebAddress(page.url)?.host
            do {
                let response = try await download(
                    subscription.url, reach: isOnSameHost ? .anywhere : Reach(forLinksAt: page.url))
                var found = try await take(response, as: subscription)
                found.others = addresses.filter { $0 != address }
                return found
            } catch {
                let reason = (error as? Failure)?.sentence ?? (error as? ParsedFeed.Failure)?.reason ?? ""
                failure = .refused(advice: "its feed \(address) cannot be read: \(reason)")
            }
        }
        throw failure
    }

    private func download(_ url: String, reach: Reach) async throws(Failure) -> HTTPResponse {
        var request = FeedFetcher.request(for: url)
        request.reach = reach
        let response: HTTPResponse
        do {
            response = try await context.transport.send(request)
        } catch {
            throw Failure(error)
        }
        guard response.status == 200 else { throw .status(response.status) }
        return response
    }

    private func take(_ response: HTTPResponse, as subscription: Subscription) async throws(ParsedFeed.Failure) -> Found
    {
        let title = try ParsedFeed.reading(response).title
        _ = await FeedFetcher(context: context).take(response, for: subscription, known: FeedRecord())
        return Found(subscription: subscription, title: title)
    }

    /// Returns the page's feeds with the main feed first. The page's order is kept, but comment feeds go last.
    private static func feedAddresses(in response: HTTPResponse) -> [String] {
        guard let page = try? Element.parsing(html: String(decoding: response.body, as: UTF8.self)) else { return [] }
        let address = response.url.withoutPassword
        let base = page.firstDescendant { $0.name == "base" }?["href"]?.asLink(from: address) ?? address
        let links = page.descendants { element in
            element.name == "link" && element["rel"]?.lowercased().contains("alternate") == true
                && feedTypes.contains(where: (element["type"] ?? "").lowercased().hasPrefix)
        }
        func isForComments(_ link: Element) -> Bool {
            [link["title"], link["href"]].contains { $0?.lowercased().contains("comments") == true }
        }
        let ordered = links.filter { !isForComments($0) } + links.filter(isForComments)
        return ordered.compactMap { $0["href"]?.asLink(from: base) }.withoutRepeats
    }
}
