import FoundationEssentials
import NewsbellHTTP
import NewsbellPlatform
import NewsbellProviderKit

private struct Put<Content: Decodable>: Decodable {
    let path: String
    let data: Content
}

extension AsyncStream<ServerEvent> {
    /// Converts Firebase's events to signals. Only a root `put` carries the whole value; other writes give `changed`.
    func signals<Content: Decodable & Sendable, Value>(_ read: @escaping @Sendable (Content) -> Value?) -> AsyncStream<
        StreamSignal<Value>
    > {
        let (signals, continuation) = AsyncStream<StreamSignal<Value>>.makeStream()
        let task = Task(executorPreference: Worker.news) {
            defer { continuation.finish() }
            for await event in self {
                switch event.name {
                case "put":
                    let put = try? event.data?.decodeJSON(as: Put<Content>.self)
                    let whole = put.flatMap { $0.path == "/" ? read($0.data) : nil }
                    continuation.yield(whole.map(StreamSignal.replaced) ?? .changed)
                case "patch": continuation.yield(.changed)
                case "keep-alive": continuation.yield(.alive)
                case "cancel", "auth_revoked": return
                default: continue
                }
            }
        }
        continuation.onTermination = { _ in task.cancel() }
        return signals
    }
}
