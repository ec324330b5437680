extension HackerNewsClient {
    /// The result for one id in a batch.
    public struct Delivery: Sendable {
        /// The id that was asked for.
        public let id: Int
        /// The item, nil for an unknown id, or why it could not be fetched.
        public let result: Result<HackerNewsItem?, HackerNewsError>
    }

    /// Fetches `concurrency` items at a time and delivers each as it arrives. One failure does not end the
    /// rest; dropping the stream or cancelling its task does.
    public func items(_ ids: [Int], concurrency: Int = 16) -> AsyncStream<Delivery> {
        let (deliveries, continuation) = AsyncStream.makeStream(of: Delivery.self)
        let task = Task {
            await withTaskGroup(of: Void.self) { group in
                for (position, id) in ids.enumerated() where !Task.isCancelled {
                    let areAllSlotsTaken = position >= max(1, concurrency)
                    if areAllSlotsTaken {
                        await group.next()
                    }
                    group.addTask { continuation.yield(await delivery(of: id)) }
                }
            }
            continuation.finish()
        }
        continuation.onTermination = { _ in task.cancel() }
        return deliveries
    }

    /// A list's first `limit` stories in the service's order, passing over dead, deleted and unknown ones.
    /// Throws if any story could not be fetched; `items(_:concurrency:)` gives partial results.
    public func stories(in list: HackerNewsList, limit: Int = 30) async throws(HackerNewsError) -> [HackerNewsItem] {
        var remaining = try await ids(of: list)[...]
        var stories: [HackerNewsItem] = []
        while stories.count < limit, !remaining.isEmpty {
            let batch = Array(remaining.prefix(limit - stories.count))
            remaining = remaining.dropFirst(batch.count)
            var found: [Int: HackerNewsItem] = [:]
            for await delivery in items(batch) {
                found[delivery.id] = try delivery.result.get()
            }
            guard !Task.isCancelled else { throw .cancelled }
            stories += batch.compactMap { found[$0] }.filter { !$0.isDead && !$0.isDeleted }
        }
        return stories
    }

    private func delivery(of id: Int) async -> Delivery {
        do {
            return Delivery(id: id, result: .success(try await item(id)))
        } catch {
            return Delivery(id: id, result: .failure(error))
        }
    }
}
