import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellText
import NewsbellWebFeeds

/// Sends the waiting changes of subscription, and brings the server's list into the library.
struct SubscriptionExchange {
    private let api: ReaderAPI
    private let store: ServerStore
    private let library: Library
    private let localAddresses: [String]

    private(set) var listed: [ListedFeed] = []
    private(set) var tally: SyncTally = SyncTally()

    init(api: ReaderAPI, store: ServerStore, library: Library, localAddresses: [String]) {
        self.api = api
        self.store = store
        self.library = library
        self.localAddresses = localAddresses
    }

    /// Returns the stage that the round has to go through.
    mutating func receive() async throws(Failure) -> ServerStage {
        let result = try await takeList()
        tally.receivedSubscriptions += result.changeCount
        return result.stage
    }

    /// Each request is compared with the server's list first, so one whose reply was lost is not made twice. Returns
    /// whether there was any.
    mutating func sendRequests(notRefusedSince time: Timestamp) async throws(Failure) -> Bool {
        let requests = try await store.requests(notRefusedSince: time)
        guard !requests.isEmpty else { return false }
        _ = try await receive()
        for request in requests {
            let cause = try await refusal(afterSending: request)
            try await store.settle(
                request,
                refusal: cause.map { "the server refused \(request.feed.title ?? request.feed.address): \($0)" })
            tally.sentSubscriptions += cause == nil ? 1 : 0
        }
        return true
    }

    private mutating func refusal(afterSending request: ServerRequest) async throws(Failure) -> String? {
        let known = try await listedFeed(at: request.feed.address)
        var failure: Failure?
        do {
            switch (known, request.isRemoval) {
            case (nil, true): return nil
            case (nil, false) where request.feed.address.hasSecret:
                return "its address has a secret, which is not kept here"
            case (nil, false): try await api.subscribe(to: request.feed)
            case (let known?, true): try await api.unsubscribe(from: known)
            case (let known?, false): try await api.edit(known, toBe: request.feed)
            }
        } catch {
            // If the list still comes, the fault is with this one feed, and must not hold up the rest of the round.
            failure = error
        }
        _ = try await takeList(expecting: known == nil ? request.feed.address : nil)
        let isListed = try await listedFeed(at: request.feed.address) != nil
        guard isListed != request.isRemoval else { return failure?.sentence ?? "its list has not changed" }
        return known != nil && isListed ? failure?.sentence : nil
    }

    /// A restored server may have given a known stream to another feed, so the address must be as known too.
    private func listedFeed(at address: String) async throws(Failure) -> ListedFeed? {
        let streams = try await store.streams()
        return listed.first { feed in streams[feed.stream].map { $0 == (address, feed.url) } == true }
            ?? listed.first { $0.url == address }
    }

    /// A server may list a new subscription under the address that the `expected` one redirects to.
    private mutating func takeList(expecting expected: String? = nil) async throws(Failure) -> (
        changeCount: Int, stage: ServerStage
    ) {
        listed = try await api.feeds()
        let knownStreams = Set(try await store.streams().keys)
        let new = listed.indices.filter { !knownStreams.contains(listed[$0].stream) }
        if !new.isEmpty {
            let twins = try await twins()
            for index in new {
                let url = listed[index].url
                let twin = twins[url] ?? twins[url.feedIdentity]
                listed[index].address = twin ?? (new.count == 1 ? expected : nil) ?? url
            }
        }
        return try await store.take(listed)
    }

    /// The names that the library has for feeds that the server lacked, by each address that they may go by.
    private func twins() async throws(Failure) -> [String: String] {
        let addresses = try await localAddresses + store.loadFeeds().filter(\.isAwaited).map(\.address)
        let records = await library.feedRecords()
        var twins: [String: String] = [:]
        for address in addresses {
            for spelling in [records[address]?.movedTo?.feedIdentity, address.feedIdentity, address].compactMap({ $0 })
            {
                twins[spelling] = address
            }
        }
        return twins
    }
}
