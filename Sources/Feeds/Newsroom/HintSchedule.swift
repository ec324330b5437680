/// When to ask which items have changed.
struct HintSchedule: Sendable {
    static let period: Timestamp = 30

    var due: Timestamp?
    var askedAt: Timestamp = 0
    var validator: String?

    init(now: Timestamp) {
        due = now
    }
}
