import Dispatch
import NewsbellPlatform

/// Starts each load when a screen first holds it, and cancels the load when no screen does.
package struct LoadRunner {
    private struct Running {
        /// The load is retained so that a new load cannot reuse its `ObjectIdentifier`.
        let load: any BackgroundLoad
        let task: Task<Void, Never>
        let refreshes: AsyncStream<Void>.Continuation
    }

    private let wake: @Sendable () -> Void
    private let unfinished: DispatchGroup
    private var running: [LoadID: Running] = [:]

    /// - Parameters:
    ///   - unfinished: Each load stays in this group until its task ends.
    ///   - wake: Called, on any thread, when a load has a new value.
    package init(unfinished: DispatchGroup = DispatchGroup(), wake: @escaping @Sendable () -> Void) {
        self.unfinished = unfinished
        self.wake = wake
    }

    /// Starts the given loads and cancels all others.
    package mutating func runExactly(_ loads: [any BackgroundLoad]) {
        let wanted = Set(loads.map(LoadID.init))
        let unwanted = running.keys.filter { !wanted.contains($0) }
        for id in unwanted {
            running.removeValue(forKey: id)?.task.cancel()
        }
        for load in loads where running[LoadID(load)] == nil {
            start(load)
        }

    }

    package func refresh(_ id: LoadID) {
        running[id]?.refreshes.yield()
    }

    private mutating func start(_ load: any BackgroundLoad) {
        let (refreshes, continuation) = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))
        unfinished.enter()
        let task = Task(executorPreference: Worker.screens) { [wake, unfinished] in
            await load.run(refreshes: refreshes, wake: wake)
            unfinished.leave()
        }
        running[LoadID(load)] = Running(load: load, task: task, refreshes: continuation)
    }
}
