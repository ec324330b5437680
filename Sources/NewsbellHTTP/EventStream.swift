import SystemCalls

extension HTTPTransport {
    /// Opens a server-sent event stream, and gives the names of its events. It ends when the stream is refused
    /// or drops.
    package func eventNames(_ request: HTTPRequest) -> AsyncStream<String> {
        let (names, continuation) = AsyncStream.makeStream(of: String.self, bufferingPolicy: .bufferingNewest(16))
        let parser = Locked(EventStreamParser())
        var request = request
        request.headers["Accept"] = "text/event-stream"
        request.receiver = { bytes in
            for name in parser.withLock({ $0.consume(bytes) }) {
                continuation.yield(name)
            }
        }
        let task = Task(executorPreference: Worker.news) { [request] in
            _ = try? await send(request)
            continuation.finish()
        }
        continuation.onTermination = { _ in task.cancel() }
        return names
    }
}
