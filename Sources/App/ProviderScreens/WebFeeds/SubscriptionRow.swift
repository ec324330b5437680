import NewsbellEngine
import NewsbellLibrary
import NewsbellModel
import NewsbellProviderKit
import NewsbellScreens
import NewsbellText
import NewsbellWebFeeds
import NewsbellWidgets

/// One subscription, with its unread count and its health.
struct SubscriptionRow: Sendable {
    let subscription: Subscription
    let record: FeedRecord?
    static func all(in options: ServiceOptions, library: Library) async -> [SubscriptionRow] {
        let records = await library.feedRecords()
        return Subscription.all(in: options).map { SubscriptionRow(subscription: $0, record: records[$0.name]) }
    }

    var title: String { subscription.title ?? record?.title ?? subscription.name }

    func line(isSelected: Bool, in context: ScreenContext) -> Line {
        let counts = context.snapshot[Feed(.web)].extent.counts
        let unreadCount = counts?.unreadBySource[SourceID(address: subscription.name)] ?? 0
        let count = Line(unreadCount > 0 ? String(unreadCount) : "", .fresh).rightAligned(in: 5) + .spaces(2)
        let room = context.size.columns - 2 - count.width
        let titleWidth = max(room * 5 / 9, min(room - 9, 24))
        var name = Line(title, isSelected ? .selection : .title)
        if !subscription.groups.isEmpty {
            name += Line("  " + subscription.groups.joined(separator: ", "), .detail)
        }
        return count + name.truncated(to: titleWidth).padded(to: titleWidth + 2) + health(time: context.time)
    }

    private func health(time: TimeFormatter) -> Line {
        if let error = record?.error { return Line("! " + error, .warning) }
        guard let checkedAt = record?.checkedAt else { return Line("not checked yet", .detail) }
        return time.ageLine(of: Int(checkedAt))
    }
}
