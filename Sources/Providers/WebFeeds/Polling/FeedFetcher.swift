import FoundationEssentials
import NewsbellHTTP
import NewsbellLibrary
import NewsbellMarkup
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Fetches one web feed, and stores the result.
struct FeedFetcher: Sendable {
    private static let sizeLimit: Int = 64 << 20
    private static let acceptedTypes: String =
        "application/atom+xml, application/rss+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8"
    /// Parses one feed at a time, so that memory stays low and a large feed delays no other work.
    private static let parser: Worker = Worker()

    let context: ServiceContext

    static func request(for url: String) -> HTTPRequest {
        var request = HTTPRequest(url: url, headers: ["Accept": acceptedTypes])
        request.sizeLimit = sizeLimit
        request.deadline = .seconds(30)
        request.hostLimit = 3
        return request
    }

    /// Returns why the result could not be stored, or nil.
    func refresh(_ subscription: Subscription, known: FeedRecord) async -> String? {
        var request = Self.request(for: known.movedTo?.carryingPassword(of: subscription.url) ?? subscription.url)
        // An entry carries its feed's name, so a new name needs the entries again.
        if subscription.title == nil || subscription.title == known.title {
            request.headers["If-None-Match"] = known.etag
            request.headers["If-Modified-Since"] = known.lastModified
        }

        var record = known
        do {
            return await take(try await context.transport.send(request), for: subscription, known: known)
        } catch .paused(let pause) {
            record.notePause(pause, now: context.clock.now)
        } catch {
            record.noteFailure(Failure(error).sentence, now: context.clock.now)
            record.wasUnreachable = error.isTemporary
        }
        return await context.library.store(FeedUpdate(address: subscription.name, record: record))
    }

    /// Returns why the reply could not be stored, or nil.
    func take(_ response: HTTPResponse, for subscription: Subscription, known: FeedRecord) async -> String? {
        let now = context.clock.now
        var update = FeedUpdate(address: subscription.name, record: known)
        if let pause = response.pause {
            update.record.notePause(pause, now: now)
        } else if response.status == 304, known.bodyHash != nil {
            update.record.noteUnchanged(response, now: now)
        } else if response.status == 200 {
            do {
                update = try await self.update(from: response, for: subscription, known: known, now: now)
            } catch {
                return error.sentence
            }
        } else {
            update.record.isGone = response.status == 410
            update.record.noteFailure(
                update.record.isGone ? "it is gone (HTTP 410), and no longer polled" : "HTTP \(response.status)",
                now: now)
        }
        return await context.library.store(update)
    }

    /// Throws if the stored entries cannot be read.
    private func update(
        from response: HTTPResponse, for subscription: Subscription, known: FeedRecord, now: ClockReading
    )
        async throws(Failure) -> FeedUpdate
    {
        let (parsed, matcher) = await Self.parser.result {
            var update = FeedUpdate(address: subscription.name, record: known)
            let matcher = Self.read(response, for: subscription, into: &update.record, now: now)
            return (update, matcher)
        }
        guard let matcher else { return parsed }
        let stored = try await context.library.fingerprints(ofEntriesIn: subscription.name).get()
        return await Self.parser.result {
            var update = parsed
            matcher.addChanges(since: stored, to: &update)
            return update
        }
    }

    /// Nil if the reply is no feed, or is the same as the last.
    private static func read(
        _ response: HTTPResponse, for subscription: Subscription, into record: inout FeedRecord, now: ClockReading
    ) -> EntryMatcher? {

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
        record.suggestedInterval = feed.suggestedInterval
        record.noteSuccess(response, now: now)
        record.error = feed.damage
        let publisher = record.title ?? WebAddress(subscription.url)?.site
        return EntryMatcher(
            feed: subscription.name, publisher: publisher, entries: feed.entries, now: Int(now.wallTime))
    }
}

extension FeedRecord {
    fileprivate mutating func noteSuccess(_ response: HTTPResponse, now: ClockReading) {
        let isUnchanged = response.status == 304
        etag = response.headers["ETag"] ?? (isUnchanged ? etag : nil)
        lastModified = response.headers["Last-Modified"] ?? (isUnchanged ? lastModified : nil)
        movedTo = response.movedTo?.withoutPassword ?? movedTo
        suggestedInterval = max(suggestedInterval, response.maximumAge ?? 0)
        checkedAt = now.wallTime
        confirmedAt = now.wallTime
        pausedUntil = nil
        error = nil
        failures = 0
        wasUnreachable = false
        isGone = false
    }

    /// An unchanged file that was read with some damage still has that damage.
    fileprivate mutating func noteUnchanged(_ response: HTTPResponse, now: ClockReading) {
        let damage = failures == 0 && pausedUntil == nil ? error : nil
        noteSuccess(response, now: now)
        error = damage
    }

    fileprivate mutating func noteFailure(_ reason: String, now: ClockReading) {
        checkedAt = now.wallTime
        error = reason
        failures += 1
        wasUnreachable = false
    }

    fileprivate mutating func notePause(_ pause: HostPause, now: ClockReading) {
        checkedAt = now.wallTime
        pausedUntil = now.wallTime(at: pause.askedEnd)
        error = Failure.paused(status: pause.status, until: pause.end).sentence
    }
}

extension HTTPResponse {
    fileprivate var maximumAge: Seconds? {
        guard let control = headers["Cache-Control"]?.lowercased(), let label = control.firstRange(of: "max-age=")
        else { return nil }
        return Int32(control[label.upperBound...].prefix(while: \.isNumber)).map(Seconds.init)
    }
}
