import Feeds
import Text

/// What can truthfully be said about a feed: in the status line, and in place of its rows.
struct FeedStatus {
    private let feed: Feed
    private let snapshot: FeedSnapshot
    private let moment: Moment

    init(feed: Feed, scene: Scene) {
        (self.feed, snapshot, moment) = (feed, scene.snapshot[feed], scene.moment)
    }

    var parts: [Line] {
        var parts = health + allowance
        if snapshot.health == .current, let failure = snapshot.storyFailure {
            parts.append(Line("retrying a story: \(failure.sentence)", .accent))
        }
        if snapshot.mutedCount > 0 { parts.append(Line("\(snapshot.mutedCount) muted", .dim)) }
        return parts
    }

    var emptiness: [String] {
        switch (snapshot.health, feed) {
        case (.loading, .lookup), (.loading, .articles): ["Searching…"]
        case (.loading, _): ["Loading…"]
        case (.failing(_, _, let failure), _) where !failure.isOutage: [failure.sentence + "."]
        case (.failing(_, _, let failure), _): outage(failure)
        case _ where snapshot.mutedCount > 0: ["Every story here is hidden by a mute rule."]
        case (_, .saved): ["Nothing is saved yet.", "On any story, s saves it and f follows its comments."]
        case (_, .recap): ["Stories that reach the top 30 gather here, once top has loaded."]
        case (_, .lookup(let lookup)): ["No results for “\(lookup.words)”.", "Try fewer words or a longer time range."]
        case (_, .search(let words)), (_, .articles(let words)):
            ["No results for “\(words)”.", "Try fewer or other words."]
        default: [snapshot.explanation ?? "The service lists nothing here at the moment."]
        }
    }

    private func outage(_ failure: Failure) -> [String] {
        let (subject, advice) =
            switch feed {
            case .search, .lookup: ("Search is not answering", "newsbell keeps trying.")
            case .articles: ("NewsAPI is not answering", "then search again.")
            case _ where feed.pace == .metered: ("NewsAPI is not answering", "r tries again.")
            default:
                ("Cannot reach Hacker News", "newsbell keeps trying. To look around without one, run newsbell --demo.")
            }
        return ["\(subject): \(failure.sentence).", "Check the network; \(advice)"]
    }

    private var health: [Line] {
        switch snapshot.health {
        case .loading: return [Line("loading", .dim)]
        case .current:
            let count = snapshot.rows.count
            if case .lookup = feed {
                return [Line(snapshot.hasMorePages ? "\(count)+ results" : count.counting("result"), .dim)]
            }
            return feed.pace == .metered
                ? [] : [feed.pace == .local ? Line(count.counting("story", plural: "stories"), .dim) : Line("live")]
        case .failing(_, _, let failure) where !failure.isOutage:
            // With no rows, the sentence is already the body.
            return snapshot.rows.isEmpty ? [] : [Line(failure.sentence, .accent)]
        case .failing(let since, let retryAt, let failure):
            let retry = feed.pace == .metered ? [] : [retryAt.map(countdown) ?? Line("retrying", .dim)]
            return [Line("offline since \(moment.clockTime(of: Int(since)))", .strong)] + retry + [
                Line(failure.sentence)
            ]
        }
    }

    private var allowance: [Line] {
        guard let allowance = snapshot.allowance else { return [] }
        let next = allowance.nextRefresh.map { "next refresh \(moment.clockTime(of: Int($0)))" } ?? "r refreshes"
        return [Line(next, .dim), Line(allowance.requestsLeft.counting("request") + " left", .dim)]
    }

    private func countdown(to time: Timestamp) -> Line {
        let seconds = (time - moment.now).rounded(.up)
        return seconds > 0
            ? Line("retry in \(Int(seconds))s", .dim, expiresAt: time - seconds + 1) : Line("retrying", .dim)
    }
}
