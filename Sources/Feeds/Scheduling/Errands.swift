/// An actor's running tasks, one for each key.
///
/// Cancelling happens on the actor and so does every delivery, so a task that finds itself not cancelled
/// there knows that its result is still wanted.
struct Errands<Key: Hashable & Sendable> {
    private var tasks: [Key: Task<Void, Never>] = [:]

    var count: Int { tasks.count }

    mutating func start(_ key: Key, _ work: @escaping @Sendable () async -> Void) {
        tasks.updateValue(Task(operation: work), forKey: key)?.cancel()
    }

    mutating func finish(_ key: Key) {
        tasks[key] = nil
    }

    mutating func cancel(_ key: Key) {
        tasks.removeValue(forKey: key)?.cancel()
    }

    mutating func cancelAll() {
        for key in tasks.keys { cancel(key) }
    }
}
