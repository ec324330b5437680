import NewsbellPlatform

/// Background work owned by a screen. The work runs for as long as any screen holds the load.
package protocol BackgroundLoad: AnyObject, Sendable {
    /// - Parameters:
    ///   - refreshes: Yields an element each time that the user asks for a refresh.
    ///   - wake: Called when a new value is available.
    func run(refreshes: AsyncStream<Void>, wake: @escaping @Sendable () -> Void) async
}

/// A background task and its newest result. The owning screen takes the result directly from this object, so the code
/// in between need not know the result's type.
package final class Load<Value: Sendable>: BackgroundLoad {
    package struct Channel: Sendable {
        package let refreshes: AsyncStream<Void>
        package let deliver: @Sendable (Value) -> Void
    }

    private let work: @Sendable (Channel) async -> Void
    private let newest: Locked<Value?> = Locked(nil)

    /// Creates a load that delivers values until it is cancelled.
    package init(_ work: @escaping @Sendable (Channel) async -> Void) {
        self.work = work
    }

    /// Creates a load that delivers a single result.
    package convenience init(result: @escaping @Sendable () async -> Value) {
        self.init { channel in channel.deliver(await result()) }
    }

    /// The value delivered since the last call, if any.
    package func takeNewest() -> Value? {
        newest.exchange(nil)
    }

    package func run(refreshes: AsyncStream<Void>, wake: @escaping @Sendable () -> Void) async {
        let channel = Channel(refreshes: refreshes) { [newest] value in
            newest.withLock { $0 = value }
            wake()
        }
        await work(channel)
    }
}

/// Identifies a load in an effect.
package struct LoadID: Hashable, Sendable {
    private let identity: ObjectIdentifier

    package init(_ load: any BackgroundLoad) {
        identity = ObjectIdentifier(load)
    }
}
