import NewsbellPlatform

/// Background work that a screen holds. It runs for as long as some screen holds it.
package protocol BackgroundLoad: AnyObject, Sendable {
    /// - Parameters:
    ///   - refreshes: One element for each time that the user asks for a refresh.
    ///   - wake: Called when there is a new value to take.
    func run(refreshes: AsyncStream<Void>, wake: @escaping @Sendable () -> Void) async
}

/// A load, and the newest value that it has delivered. The screen that holds it takes the value from here, so
/// nothing in between needs to know the value's type.
package final class Load<Value: Sendable>: BackgroundLoad {
    package struct Channel: Sendable {
        package let refreshes: AsyncStream<Void>
        package let deliver: @Sendable (Value) -> Void
    }

    private let work: @Sendable (Channel) async -> Void
    private let newest: Locked<Value?> = Locked(nil)

    /// For work that delivers values until it is cancelled.
    package init(_ work: @escaping @Sendable (Channel) async -> Void) {
        self.work = work
    }

    /// For work that has one result.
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
