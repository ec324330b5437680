import NewsbellPlatform

extension HTTPTransport {
    /// Opens a server-sent event stream. The sequence ends when the stream is refused or drops.
    package func events(_ request: HTTPRequest) -> AsyncStream<ServerEvent> {
        let (events, continuation) = AsyncStream.makeStream(of: ServerEvent.self, bufferingPolicy: .bufferingNewest(16))
        let parser = Locked(EventStreamParser())
        var request = request
        request.headers["Accept"] = "text/event-stream"
        request.receiver = { bytes in
            for event in parser.withLock({ $0.consume(bytes) }) {
                continuation.yield(event)
            }
        }
        let task = Task(executorPreference: Worker.news) { [request] in
            _ = try? await send(request)
            continuation.finish()
        }
        continuation.onTermination = { _ in task.cancel() }
        return events
    }
}
