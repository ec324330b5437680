import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellWebFeeds

/// The result of one round with the server or the folder.
package struct SyncOutcome: Equatable, Sendable {
    package var tally: SyncTally = SyncTally()
    package var failure: Failure?

    package init(failure: Failure? = nil) {
        self.failure = failure
    }
}

/// Syncs with one account on a server. Of all the processes that share a library, one does so at a time.
package struct ServerSync: Sendable {
    package enum Scope: Sendable {
        /// Only sends what is waiting.
        case changes
        case everything
        /// Like `everything`, and asks again for the subscriptions that the server has refused.
        case demanded
    }

    private static let refusalPause: Seconds = 15 * .minute

    package let account: SyncAccount
    package let store: ServerStore
    private let context: ServiceContext
    private let api: ReaderAPI
    private let hasBegun: Locked<Bool> = Locked(false)

    package init(account: SyncAccount, context: ServiceContext, password: @escaping PasswordSource) {
        self.account = account
        self.context = context
        store = ServerStore(library: context.library, account: account.hash)
        api = ReaderAPI(
            session: ReaderAPISession(account: account, transport: context.transport, password: password),
            replies: ReaderAPIReplies(server: account.server))
    }

    /// Why this process will not try to log in again.
    var refusal: Failure? { get async { await api.session.refusal } }

    /// Call this before a reader starts. See `ServerStore.expectRound`.
    package func expectRound(options: ServiceOptions) {
        store.expectRound(ifOlderThan: options.syncInterval)
    }

    /// Nil if another process is in a round.
    package func run(
        _ scope: Scope, options: ServiceOptions, onProgress: @escaping @Sendable (RefreshProgress) -> Void = { _ in }
    )
        async -> SyncOutcome?
    {
        var round = ServerRound(
            api: api, store: store, library: context.library,
            localAddresses: Subscription.local(in: options).map(\.name),
            onProgress: onProgress)
        var outcome = SyncOutcome()
        var lock: SyncLock?
        defer { withExtendedLifetime(lock) {} }
        do throws(Failure) {
            // This creates the library's folder, where the lock is.
            _ = try await store.status(now: context.clock.now.wallTime)
            lock = SyncLock(.server, of: context.library)
            guard lock != nil else { return nil }
            // Two processes with different settings would otherwise take the library from each other without end.
            if hasBegun.exchange(true), try await store.hasOtherAccount() {
                lock = nil
                throw await api.session.refuse("another newsbell now syncs this library with another server")
            }
            try await store.begin(origin: account.server.origin)
            let lastRefusal = scope == .demanded ? .infinity : context.clock.now.wallTime - Self.refusalPause
            if try await round.sendChanges(notRefusedSince: lastRefusal) || scope != .changes {
                try await round.compareEverything()
            }
        } catch {
            outcome.failure = error
            if lock != nil, !Task.isCancelled {
                try? await store.fail(error.sentence)
            }
        }
        outcome.tally = round.tally
        return outcome
    }
}
