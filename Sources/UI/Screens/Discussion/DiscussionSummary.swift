import NewsbellEngine
import NewsbellModel
import NewsbellText
import NewsbellWidgets

/// The counts and the state of a discussion. Computing them walks every comment, so a summary is made once per snapshot
/// rather than per key press.
struct DiscussionSummary {
    let commentCount: Int
    private let failure: Failure?
    private let commentFailures: [Failure]
    private let isLive: Bool
    private let isCutShort: Bool

    init(_ discussion: DiscussionSnapshot) {
        commentCount = discussion.commentCount
        failure = discussion.failure
        commentFailures = discussion.commentFailures
        isLive = discussion.isLoaded && !discussion.isSlow
        isCutShort = discussion.isCutShort
    }

    func status(unviewedCount: Int, context: ScreenContext) -> [Line] {
        var parts = health(time: context.time)
        if commentCount > 0 {
            parts.append(Line(commentCount.counting("comment"), .detail))
        }
        if unviewedCount > 0 {
            let count: Message =
                context.isPreview ? "\(unviewedCount) new" : "\(unviewedCount) new (\(keyOf: .nextNew))"
            parts.append(Line(context.text(of: count, in: .discussion), .badge))
        }
        if isCutShort {
            let advice: Message = "too long to show whole; \(keyOf: .openDiscussion) opens it"
            parts.append(Line(context.text(of: advice, in: .discussion), .warning))
        }
        return parts
    }

    private func health(time: TimeFormatter) -> [Line] {
        if let failure {
            guard failure.isOutage else { return [Line(failure.sentence, .warning)] }
            return [failure.pauseLine(time: time) ?? Line("offline", .outage), Line(failure.sentence)]
        }
        if let first = commentFailures.first {
            return [first.retryLine(subject: commentFailures.count.counting("comment"), time: time)]
        }
        return [isLive ? Line("live") : Line("loading", .detail)]
    }
}
