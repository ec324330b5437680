import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// One exchange with the server. Each batch is stored as it comes, so a round that is cut off goes on where it was.
struct ServerRound {
    /// A small first batch shows its entries at once.
    private static let firstBatchSize: Int = 50
    private static let mostTries: Int = 3

    private let api: ReaderAPI
    private let store: ServerStore
    private let localAddresses: [String]
    private let onProgress: @Sendable (RefreshProgress) -> Void
    private var subscriptions: SubscriptionExchange
    private var markTally: SyncTally = SyncTally()
    /// Set once the server turns out to have been restored, which makes the lists at hand worthless.
    private var needsRestart: Bool = false

    init(
        api: ReaderAPI, store: ServerStore, library: Library, localAddresses: [String],
        onProgress: @escaping @Sendable (RefreshProgress) -> Void
    ) {
        self.api = api
        self.store = store
        self.localAddresses = localAddresses
        self.onProgress = onProgress
        subscriptions = SubscriptionExchange(api: api, store: store, library: library, localAddresses: localAddresses)
    }

    var tally: SyncTally {
        var total = markTally
        total += subscriptions.tally
        return total
    }

    /// Sends what is waiting. Returns whether that calls for `compareEverything`.
    mutating func sendChanges(notRefusedSince time: Timestamp) async throws(Failure) -> Bool {
        if try await subscriptions.sendRequests(notRefusedSince: time) { return true }
        try await sendQueuedMarks()
        return needsRestart
    }

    mutating func compareEverything() async throws(Failure) {
        for _ in 0...Self.mostTries {
            needsRestart = false
            try await compareLists()
            try await sendQueuedMarks()
            if !needsRestart {
                return try await store.complete(feeds: subscriptions.listed, localAddresses: Set(localAddresses))
            }
        }
        throw .invalidReply("the entries keep changing their ids")
    }

    private mutating func compareLists() async throws(Failure) {
        var lists = ServerLists()
        lists.unread = try await api.ids(in: .any, excluding: .read)
        lists.saved = try await api.ids(in: .starred)
        // The feeds come after the ids, so that every listed entry has its feed.
        let stage = try await subscriptions.receive()
        if stage != .merging {
            try await fetch(store.differences(from: lists))
        }
        if stage != .current, !needsRestart {
            lists.all = try await api.ids(in: .any)
            try await fetch(store.differences(from: lists))
        }
    }

    private mutating func fetch(_ ids: [Int]) async throws(Failure) {
        let isLong = ids.count > ReaderAPI.batchSize
        var rest = ids[...]
        while !rest.isEmpty, !needsRestart {
            let batch = rest.prefix(isLong && rest.count == ids.count ? Self.firstBatchSize : ReaderAPI.batchSize)
            rest = rest.dropFirst(batch.count)
            try await exchange(Array(batch))
            guard !rest.isEmpty else { return }
            let progress = RefreshProgress(done: ids.count - rest.count, total: ids.count)
            onProgress(progress)
            try await store.note(progress)
            // What the user marks meanwhile need not wait for the end of a long fetch.
            try await sendQueuedMarks()
        }
    }

    private mutating func sendQueuedMarks() async throws(Failure) {
        while !needsRestart, case let ids = try await store.queuedIDs(limit: ReaderAPI.batchSize), !ids.isEmpty {
            try await exchange(ids)
        }
    }

    /// Reads the entries, sends the marks that differ, and reads those again, until both sides agree.
    private mutating func exchange(_ batch: [Int]) async throws(Failure) {
        var ids = batch
        for attempt in 0...Self.mostTries {
            let highestID = try await store.highestID()
            let items = try await api.items((ids + [highestID].compactMap { $0 }).withoutRepeats)
            let comparison = try await store.compare(items, askedFor: ids, highestID: highestID)
            markTally += comparison.tally
            needsRestart = comparison.isServerRestored
            guard !comparison.edits.isEmpty else { return }
            for (edit, differing) in comparison.edits where attempt < Self.mostTries {
                try await api.apply(edit, to: differing)
                markTally.sentMarks += attempt == 0 ? differing.count : 0
            }
            ids = comparison.edits.values.joined().withoutRepeats
        }
        throw .refused(advice: "the server does not keep the marks that it is sent")
    }
}
