import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

// How each kind of reply changes what is known of a feed.

extension FeedRecord {
    mutating func noteSuccess(_ response: HTTPResponse, now: ClockReading) {
        let isUnchanged = response.status == 304
        etag = response.headers["ETag"] ?? (isUnchanged ? etag : nil)
        lastModified = response.headers["Last-Modified"] ?? (isUnchanged ? lastModified : nil)
        suggestedInterval = max(suggestedInterval, response.maximumAge ?? 0)
        checkedAt = now.wallTime
        confirmedAt = now.wallTime
        pausedUntil = nil
        error = nil
        failures = 0
        failingSince = nil
        wasUnreachable = false
        isGone = false
    }

    /// An unchanged file that was read with some damage still has that damage.
    mutating func noteUnchanged(_ response: HTTPResponse, now: ClockReading) {
        let damage = failures == 0 && pausedUntil == nil ? error : nil
        noteSuccess(response, now: now)
        error = damage
    }

    mutating func note(replyWithoutFeed response: HTTPResponse, now: ClockReading) {
        if let pause = response.pause {
            // A host that refuses a feed twice in a row is not asked for it again before the usual interval.
            checkedAt = pausedUntil == nil ? checkedAt : now.wallTime
            note(.paused(pause), now: now)
        } else if response.status == 304, bodyHash != nil {
            noteUnchanged(response, now: now)
        } else {
            isGone = response.status == 410
            noteFailure(isGone ? "it is gone (HTTP 410), and no longer polled" : "HTTP \(response.status)", now: now)
        }
    }

    /// A feed that a pause holds back does not count as checked, and so is due when the pause ends.
    mutating func note(_ failure: HTTPError, now: ClockReading) {
        if case .paused(let pause) = failure {
            pausedUntil = now.wallTime(at: pause.askedEnd)
            error = Failure(failure).sentence
        } else {
            noteFailure(Failure(failure).sentence, now: now)
            wasUnreachable = failure.isTemporary
        }
    }

    mutating func noteFailure(_ reason: String, now: ClockReading) {
        checkedAt = now.wallTime
        error = reason
        failures += 1
        failingSince = failingSince ?? now.wallTime
        wasUnreachable = false
    }
}

extension HTTPResponse {
    fileprivate var maximumAge: Seconds? {
        guard let control = headers["Cache-Control"]?.lowercased(), let label = control.firstRange(of: "max-age=")
        else { return nil }
        return Int32(control[label.upperBound...].prefix(while: \.isNumber)).map(Seconds.init)
    }
}
