import NewsbellModel
import NewsbellText
import NewsbellWidgets

extension Story {
    /// Returns the publisher, score, author, time and comment count. Use `flowed(to:)` to join the parts into lines.
    func bylineParts(time formatter: TimeFormatter, commentCount: Int?, showsDate: Bool = false) -> [Line] {
        let date = showsDate ? time.map(formatter.date) : nil
        let facts = [publisher, score?.counting("point"), author, date]
            .compactMap { $0 }
        var parts = facts.map { Line($0, .detail) }
        if let time {
            parts.append(formatter.ageLine(of: time))
        }
        if let commentCount {
            parts.append(Line(commentCount.counting("comment"), .detail))
        }
        return parts + (tags.isEmpty ? [] : [Line(tags.joined(separator: ", "), .caption)])
    }
}
