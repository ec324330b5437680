/// Unix seconds. Wall time, so that ages and schedules are right after the machine has slept.
package typealias Timestamp = Double

extension Timestamp {
    package static let minute: Timestamp = 60
    package static let hour: Timestamp = 3600
    package static let day: Timestamp = 86_400

    /// The pause after this many failures in a row: 1, 2, 4 seconds and so on.
    static func backOff(after failures: Int, limit: Timestamp = 30) -> Timestamp {
        Swift.min(limit, Timestamp(1 << Swift.max(0, Swift.min(failures - 1, 12))))
    }
}
