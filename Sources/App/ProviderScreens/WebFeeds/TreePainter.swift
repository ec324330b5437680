import NewsbellModel
import NewsbellScreens
import NewsbellText
import NewsbellWidgets

/// Draws one row of the tree of subscriptions: the title, the age of the newest entry or the trouble, and the count.
struct TreePainter {
    /// In a wider window, the counts would stand too far from their titles.
    private static let widestRow: Int = 100
    private static let countWidth: Int = 7
    private static let shortestTitle: Int = 16

    let foldedGroups: Set<String>
    let context: ScreenContext

    /// The column at which the counts end.
    var width: Int { min(context.size.columns - 1, Self.widestRow) }

    func line(of node: SubscriptionTree.Node, isSelected: Bool) -> Line {
        let start = margin(of: node)
        let count = Line(node.unreadCount > 0 ? String(node.unreadCount) : "", .fresh).rightAligned(in: Self.countWidth)
        let room = width - 1 - start.width - count.width
        let fitting = remarks(on: node).first { $0.width + 2 <= room - Self.shortestTitle }
        let remark = fitting.map { .spaces(2) + $0 } ?? Line()
        let title = Line(node.title, role(of: node, isSelected: isSelected))
        return start + title.truncated(to: room - remark.width).padded(to: room - remark.width) + remark + count
    }

    private func margin(of node: SubscriptionTree.Node) -> Line {
        switch node.id {
        case .group(let name): Line(foldedGroups.contains(name) ? "▸ " : "▾ ", .detail)
        case .all, .feed(_, nil): .spaces(2)
        case .feed: .spaces(4)
        }
    }

    private func role(of node: SubscriptionTree.Node, isSelected: Bool) -> Role {
        if isSelected { return .selection }
        if node.unreadCount == 0 { return .readTitle }
        return node.summary == nil ? .strong : .title
    }

    /// The longest form first.
    private func remarks(on node: SubscriptionTree.Node) -> [Line] {
        guard let feed = node.summary else { return [] }
        switch feed.trouble {
        case .failing(let cause, let since):
            let status = cause.firstRange(of: "HTTP ").map { String(cause[$0.upperBound...].prefix(3)) } ?? "failing"
            let dated = since.map { status + " since " + context.time.dayInWords(of: Int($0)) }
            return [dated, status].compactMap { $0 }.map { Line($0, .warning) }
        case .silent(let since):
            return ["silent since " + context.time.dayInWords(of: since), "silent"].map { Line($0, .detail) }
        case nil:
            let emptiness = feed.record?.confirmedAt == nil ? "not fetched yet" : "no entries"
            return [feed.newestTime.map(context.time.ageLine) ?? Line(emptiness, .detail)]
        }
    }
}
