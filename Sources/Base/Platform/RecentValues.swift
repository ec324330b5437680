/// A thread-safe cache of fixed size that evicts its oldest entry.
package final class RecentValues<Key: Hashable & Sendable, Value: Sendable>: Sendable {
    private struct Contents {
        var values: [Key: Value] = [:]
        var oldestFirst: [Key] = []
    }

    private let capacity: Int
    private let contents: Locked<Contents> = Locked(Contents())

    package init(capacity: Int) {
        self.capacity = capacity
    }

    package subscript(key: Key) -> Value? { contents.withLock { $0.values[key] } }

    package func keep(_ value: Value, for key: Key) {
        contents.withLock { contents in
            guard contents.values.updateValue(value, forKey: key) == nil else { return }
            contents.oldestFirst.append(key)
            if contents.oldestFirst.count > capacity {
                contents.values[contents.oldestFirst.removeFirst()] = nil
            }
        }
    }
}
