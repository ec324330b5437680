import Feeds
import Store

extension Wiring {
    /// Says what is wrong with the store, if this run has used it and anything is.
    @discardableResult
    func checkStore() -> Bool {
        guard let warning = store.warning else { return true }
        Console.complain(warning)
        return false
    }

    func complain(of failure: Failure, about subject: String) {
        Console.complain(failure.isOutage ? "cannot get \(subject): \(failure.sentence)" : failure.sentence)
    }
}
