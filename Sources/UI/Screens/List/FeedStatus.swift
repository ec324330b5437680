import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellText
import NewsbellWidgets

/// Describes a feed's state, for the status line and for the placeholder of an empty list.
package struct FeedStatus {
    private let feed: Feed
    private let snapshot: FeedSnapshot
    private let time: TimeFormatter
    private let context: ScreenContext

    package init(feed: Feed, context: ScreenContext) {
        self.feed = feed
        self.context = context
        snapshot = context.snapshot[feed]
        time = context.time
    }

    package var parts: [Line] {
        var parts = snapshot.progress.map { [Line($0.text, .detail)] } ?? health + allowance
        if feed.has(.listsEntries), let counts = snapshot.extent.counts {
            parts.insert(Line("\(counts.unread) unread", .detail), at: min(1, parts.count))
        }
        if snapshot.health == .current, !snapshot.problems.isEmpty {
            parts.append(Line(snapshot.problems.summary, .warning))
        }
        if snapshot.health == .current, let failure = snapshot.storyFailure {
            parts.append(failure.retryLine(subject: "a story", time: time))
        }
        if snapshot.hiddenCount > 0 {
            parts.append(Line("\(snapshot.hiddenCount) hidden", .detail))
        }
        if snapshot.mutedCount > 0 {
            parts.append(Line("\(snapshot.mutedCount) muted", .detail))
        }
        return parts
    }

    /// The paragraphs for a feed that has no rows.
    var placeholder: [Message] {
        let wording = feed.kind.wording
        switch snapshot.health {
        case .loading:
            return ["\(wording.loading)"]
        case .failing(_, _, let failure) where !failure.isOutage:
            return ["\(failure.sentence)."]
        case .failing(_, _, let failure):
            let advice: Message =
                failure.pauseEnd.map { "newsbell waits until \(time.exactTime(of: $0))." }
                ?? "Check the network; \(wording.outageAdvice)"
            return ["\(wording.outage): \(failure.sentence).", advice]
        case .current where snapshot.isFiltered:
            return ["No story here matches the filter."]
        case .current where snapshot.hiddenCount > 0:
            return ["Every story here is read or hidden.", "\(keyOf: .showHidden) shows them."]
        case .current where snapshot.mutedCount > 0:
            return ["Every story here is hidden by a mute rule."]
        case .current:
            return snapshot.explanation.map { [$0] } ?? wording.empty(feed.argument ?? "")
        }
    }

    private var health: [Line] {
        switch snapshot.health {
        case .loading:
            return [Line("loading", .detail)]
        case .current:
            return currentStatus
        case .failing(_, _, let failure) where !failure.isOutage:
            // With no rows, the body already shows the failure.
            return snapshot.rows.isEmpty ? [] : [Line(failure.sentence, .warning)]
        case .failing(let since, let retryAt, let failure):
            if let pauseLine = failure.pauseLine(time: time) {
                return [pauseLine, Line(failure.sentence)]
            }
            let offline = Line("offline since \(time.clockTime(of: Int(since)))", .outage)
            // A metered feed shows its next attempt in `allowance` instead.
            let retry = feed.kind.pace == .metered ? [] : [countdown(to: retryAt)]
            return [offline] + retry + [Line(failure.sentence)]
        }
    }

    private var currentStatus: [Line] {
        guard let count = snapshot.rowCount else { return feed.isLocal ? [] : [Line("live")] }
        if feed.has(.countsResults) {
            return [Line(snapshot.hasMorePages ? "\(count)+ results" : count.counting("result"), .detail)]
        }
        return switch feed.kind.pace {
        case .live, .fixed, .ownSchedule: isPaused ? [] : [Line("live")]
        case .local: [Line(count.counting("story", plural: "stories"), .detail)]
        case .metered: []
        }
    }

    /// True if the list's last poll succeeded, but its host has since asked for a pause.
    private var isPaused: Bool { snapshot.storyFailure?.pauseLine(time: time) != nil }

    private var allowance: [Line] {
        guard let allowance = snapshot.allowance else { return [] }
        var next: Message = "\(keyOf: .refresh) refreshes"
        if let nextRefresh = allowance.nextRefresh {
            next = "next refresh \(time.clockTime(of: Int(nextRefresh)))"
        }
        return [
            Line(context.text(of: next), .detail),
            Line("budget has " + allowance.requestsLeft.counting("request") + " left", .detail),
        ]
    }

    private func countdown(to retry: Instant?) -> Line {
        guard let retry, retry > time.now.instant else { return Line("retrying", .detail) }
        let seconds = (retry - time.now.instant).rounded(.up)
        return Line("retry in \(Int(seconds))s", .detail, until: retry + (1 - seconds))
    }
}

extension Failure {
    /// Nil unless this is a pause that has yet to end.
    func pauseLine(time: TimeFormatter) -> Line? {
        guard let pauseEnd, pauseEnd > time.now.instant else { return nil }
        return Line("paused until \(time.exactTime(of: pauseEnd))", .outage, until: pauseEnd)
    }

    /// Returns the status for when some items have failed and the rest have loaded.
    func retryLine(subject: String, time: TimeFormatter) -> Line {
        guard let pauseLine = pauseLine(time: time) else { return Line("retrying \(subject): \(sentence)", .warning) }
        return [pauseLine, Line(sentence)].dotted
    }
}
