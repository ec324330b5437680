import NewsbellHTTP
import NewsbellLibrary
import NewsbellMarkup
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// Finds the feed at an address, or the feed of the page at that address, and stores its entries.
package struct FeedDiscovery: Sendable {
    package struct Found: Sendable {
        package let subscription: Subscription
        package let title: String?
        /// The addresses of the page's other feeds, with their secrets masked.
        package var others: [String] = []
    }

    private enum Mistake: Error {
        case noFeed(ParsedFeed.Failure, HTTPResponse)
        case failed(Failure)

        var sentence: String {
            switch self {
            case .noFeed(let failure, _): failure.reason
            case .failed(let failure): failure.sentence
            }
        }
    }

    /// The most declared feeds to try, when the first ones are broken.
    private static let mostTries: Int = 3

    private let context: ServiceContext

    package init(context: ServiceContext) {
        self.context = context
    }

    /// An address that is typed without a scheme is taken to be https.
    package func feed(at typed: String, tags: [String]) async -> Result<Found, Failure> {
        do {
            return .success(try await feed(exactlyAt: typed.contains("://") ? typed : "https://" + typed, tags: tags))
        } catch {
            switch error {
            case .failed(let failure): return .failure(failure)
            case .noFeed(let cause, let page): return await feed(ofPage: page, tags: tags, otherwise: cause)
            }
        }
    }

    private func feed(ofPage page: HTTPResponse, tags: [String], otherwise cause: ParsedFeed.Failure) async -> Result<
        Found, Failure
    > {
        // A fragment of HTML is not recognised as a page, but may name a feed all the same.
        let isPage = cause == .webPage || page.headers["Content-Type"]?.contains("html") == true
        guard isPage, let root = try? Element.parsing(html: String(decoding: page.body, as: UTF8.self)) else {
            return .failure(.refused(advice: cause.reason))
        }
        let candidates = FeedCandidates(page: root, at: page.url.withoutSecrets)
        var firstMistake: String?
        for address in candidates.declared.prefix(Self.mostTries) + candidates.guessed where !Task.isCancelled {
            let isOnSameHost = WebAddress(address)?.host == WebAddress(page.url)?.host
            do {
                var found = try await feed(
                    exactlyAt: address.carryingPassword(of: page.url), tags: tags,
                    reach: isOnSameHost ? .anywhere : Reach(forLinksAt: page.url))
                found.others = candidates.declared.filter { $0 != address }.map(\.maskingSecrets)
                return .success(found)
            } catch {
                guard candidates.declared.contains(address), firstMistake == nil else { continue }
                firstMistake = "its feed \(address.maskingSecrets) cannot be read: \(error.sentence)"
            }
        }
        return .failure(.refused(advice: firstMistake ?? "it is a page that names no feed"))
    }

    private func feed(exactlyAt url: String, tags: [String], reach: Reach = .anywhere) async throws(Mistake) -> Found {
        guard let subscription = Subscription(url: url, tags: tags) else {
            throw .failed(.refused(advice: "it is not an http(s) address"))
        }
        var request = FeedFetcher.request(for: subscription.url)
        request.reach = reach
        let response: HTTPResponse
        do {
            response = try await context.transport.send(request)
        } catch {
            throw .failed(Failure(error))
        }
        guard response.status == 200 else { throw .failed(.status(response.status)) }
        let title: String?
        do {
            title = try ParsedFeed.reading(response).title
        } catch {
            throw .noFeed(error, response)
        }
        await context.library.renameFeeds([subscription].formerNames)
        _ = await FeedFetcher(context: context).store(response, for: subscription)
        return Found(subscription: subscription, title: title)
    }
}
