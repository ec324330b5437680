/// A value behind a lock. `Synchronization.Mutex` would do, but the thread sanitizer misreports it.
///
/// Unchecked because the compiler cannot see that the mutex guards every access to `value`.
package final class Locked<Value>: @unchecked Sendable {
    private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
    private var value: Value

    package init(_ value: Value) {
        self.value = value
        pthread_mutex_init(mutex, nil)
    }

    deinit {
        pthread_mutex_destroy(mutex)
        mutex.deallocate()
    }

    package var current: Value { withLock { $0 } }

    @discardableResult
    package func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
        pthread_mutex_lock(mutex)
        defer { pthread_mutex_unlock(mutex) }
        return try body(&value)
    }

    package func exchange(_ replacement: Value) -> Value {
        withLock { value in
            defer { value = replacement }
            return value
        }
    }
}
