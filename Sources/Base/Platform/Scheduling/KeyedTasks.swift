/// Running tasks, at most one for each key.
struct KeyedTasks<Key: Hashable> {
    private var tasks: [Key: Task<Void, Never>] = [:]

    var count: Int { tasks.count }

    /// Cancels any earlier task with this key.
    mutating func add(_ task: Task<Void, Never>, for key: Key) {
        let replaced = tasks.updateValue(task, forKey: key)
        replaced?.cancel()
    }

    mutating func removeFinished(_ key: Key) {
        tasks[key] = nil
    }

    mutating func cancel(_ key: Key) {
        tasks.removeValue(forKey: key)?.cancel()
    }

    mutating func cancelAll() {
        for task in tasks.values {
            task.cancel()
        }
        tasks = [:]
    }
}
