import Glibc

/// A thread of its own for work that blocks, which would otherwise starve the concurrency pool.
package final class DetachedThread {
    private let body: @Sendable () -> Void

    private init(body: @escaping @Sendable () -> Void) {
        self.body = body
    }

    package static func start(_ body: @escaping @Sendable () -> Void) {
        var thread = pthread_t()
        let context = Unmanaged.passRetained(DetachedThread(body: body))
        let entry: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { context in
            context.map { Unmanaged<DetachedThread>.fromOpaque($0).takeRetainedValue() }?.body()
            return nil
        }
        precondition(pthread_create(&thread, nil, entry, context.toOpaque()) == 0, "The system has no thread left")
        pthread_detach(thread)
    }
}
