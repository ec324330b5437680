import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Fetches one web feed, and stores the result.
struct FeedFetcher: Sendable {
    private static let sizeLimit: Int = 64 << 20
    /// Many feeds are fetched at once, but only two that are larger than this, so that memory stays bounded.
    private static let usualSize: Int = 1 << 20
    /// After this time the subscribed address is asked for the whole feed, in case a validator or a move was wrong.
    private static let trustPeriod: Seconds = .day
    private static let acceptedTypes: String =
        "application/atom+xml, application/rss+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8"
    /// Parses one feed at a time, so that memory stays low and a large feed delays no other work.
    private static let parser: Worker = Worker()

    let context: ServiceContext
    private let largeFeeds: ConcurrencyLimit = ConcurrencyLimit(2)

    init(context: ServiceContext) {
        self.context = context
    }

    static func request(for url: String) -> HTTPRequest {
        var request = HTTPRequest(url: url, headers: ["Accept": acceptedTypes])
        request.sizeLimit = sizeLimit
        request.deadline = .seconds(30)
        request.hostLimit = 3
        return request
    }

    /// Returns why the result could not be stored, or nil.
    func refresh(_ subscription: Subscription, known: FeedRecord) async -> String? {
        if known.size <= Self.usualSize, let result = await fetch(subscription, known: known, limit: Self.usualSize) {
            return await store(result)
        }
        return await largeFeeds.run {
            guard let result = await fetch(subscription, known: known, limit: Self.sizeLimit) else { return nil }
            return await store(result)
        }
    }

    /// Stores a reply that was fetched elsewhere. Returns why it could not be stored, or nil.
    func store(_ response: HTTPResponse, for subscription: Subscription) async -> String? {
        let result = await update(from: response, for: subscription, known: FeedRecord())
        return await store(result.map { $0.noting(.subscribedAddress, response: response, wholeAt: context.clock.now) })
    }

    private func store(_ result: Result<FeedUpdate, Failure>) async -> String? {
        switch result {
        case .success(let update): await context.library.store(update)
        case .failure(let failure): failure.sentence
        }
    }

    /// Tries the feed's addresses until one reads as a feed, and otherwise reports on the first. Nil if the feed turns
    /// out larger than a `limit` that can be raised.
    private func fetch(_ subscription: Subscription, known: FeedRecord, limit: Int) async -> Result<
        FeedUpdate, Failure
    >? {
        let isTrusted = known.fetchedWholeAt.map { context.clock.now.isRecent($0, within: Self.trustPeriod) } ?? false
        var routes: [FeedRoute] = [.subscribedAddress]
        if let target = known.movedTo {
            routes.insert(.moved(to: target), at: isTrusted ? 0 : 1)
        }
        var firstFailure: FeedUpdate?
        for route in routes {
            var request = Self.request(for: route.address(of: subscription))
            request.sizeLimit = limit
            // An entry carries its feed's name, so a new name needs the entries again.
            if isTrusted, firstFailure == nil, subscription.title == nil || subscription.title == known.title {
                request.headers["If-None-Match"] = known.etag
                request.headers["If-Modified-Since"] = known.lastModified
            }
            var outcome = FeedUpdate(address: subscription.name, record: known)
            do {
                let response = try await context.transport.send(request)
                let result = await update(from: response, for: subscription, known: known)
                guard case .success(let update) = result else { return result }
                outcome = update.noting(route, response: response, wholeAt: isTrusted ? nil : context.clock.now)
            } catch .tooLarge where limit < Self.sizeLimit {
                return nil
            } catch {
                outcome.record.note(error, now: context.clock.now)
            }
            guard outcome.record.failures > known.failures else { return .success(outcome) }
            firstFailure = firstFailure ?? outcome
        }
        return firstFailure.map(Result.success)
    }

    /// Fails if the stored entries cannot be read.
    private func update(from response: HTTPResponse, for subscription: Subscription, known: FeedRecord) async -> Result<
        FeedUpdate, Failure
    > {
        let now = context.clock.now
        let (parsed, matcher) = await Self.parser.result {
            var update = FeedUpdate(address: subscription.name, record: known)
            let matcher = Self.read(response, for: subscription, into: &update.record, now: now)
            return (update, matcher)
        }
        guard let matcher else { return .success(parsed) }
        let stored = await context.library.fingerprints(ofEntriesIn: subscription.name)
        return await Self.parser.result {
            stored.map { fingerprints in
                var update = parsed
                matcher.addChanges(since: fingerprints, to: &update)
                return update
            }
        }
    }

    /// Nil if the reply is no feed, or is the same as the last.
    private static func read(
        _ response: HTTPResponse, for subscription: Subscription, into record: inout FeedRecord, now: ClockReading
    ) -> EntryMatcher? {
        guard response.status == 200 else {
            record.note(replyWithoutFeed: response, now: now)
            return nil
        }
        var hash = StableHash(of: subscription.title)
        hash.add([UInt8](response.body))
        if hash.text == record.bodyHash {
            record.noteUnchanged(response, now: now)
            return nil
        }
        let feed: ParsedFeed
        do {
            feed = try ParsedFeed.reading(response)
        } catch {
            record.noteFailure(error.reason, now: now)
            return nil
        }
        record.title = subscription.title ?? feed.title
        record.bodyHash = hash.text
        record.size = response.body.count
        record.suggestedInterval = feed.suggestedInterval
        record.noteSuccess(response, now: now)
        record.error = feed.damage
        let publisher = record.title ?? WebAddress(subscription.url)?.site
        return EntryMatcher(
            feed: subscription.name, publisher: publisher, entries: feed.entries, now: Int(now.wallTime))
    }
}

/// An address at which a subscription is asked for.
private enum FeedRoute {
    case subscribedAddress
    case moved(to: String)

    func address(of subscription: Subscription) -> String {
        guard case .moved(let target) = self else { return subscription.url }
        return target.carryingPassword(of: subscription.url)
    }
}

extension FeedUpdate {
    /// Notes where a feed that was read has moved to, and the time if it was asked for in full. A target with a secret
    /// is not stored, and is reached by its redirect each time.
    fileprivate func noting(_ route: FeedRoute, response: HTTPResponse, wholeAt time: ClockReading?) -> FeedUpdate {
        guard record.failures == 0, response.pause == nil else { return self }
        var update = self
        update.record.fetchedWholeAt = time?.wallTime ?? record.fetchedWholeAt
        var target = response.movedTo?.withoutPassword
        if case .moved(let known) = route {
            target = target ?? known
        }
        update.record.movedTo = target?.hasSecret == true ? nil : target
        return update
    }
}
