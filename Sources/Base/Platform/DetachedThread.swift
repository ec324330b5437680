/// A thread of its own for work that blocks, which would otherwise starve the concurrency pool.
package final class DetachedThread {
    private let body: @Sendable () -> Void

    private init(body: @escaping @Sendable () -> Void) {
        self.body = body
    }

    package static func start(_ body: @escaping @Sendable () -> Void) {
        var thread = pthread_t()
        // The new thread takes over this reference, and releases it when the body has run.
        let context = Unmanaged.passRetained(DetachedThread(body: body))
        let entry: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { context in
            guard let context else { return nil }
            Unmanaged<DetachedThread>.fromOpaque(context).takeRetainedValue().body()
            return nil
        }
        let error = pthread_create(&thread, nil, entry, context.toOpaque())
        precondition(error == 0, "The system has no thread left")
        pthread_detach(thread)
    }
}
