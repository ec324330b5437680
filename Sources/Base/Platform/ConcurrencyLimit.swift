/// Lets only a few tasks run a piece of work at once. The others wait in order of arrival.
package actor ConcurrencyLimit {
    private var freeSlots: Int
    private var waiters: ArraySlice<CheckedContinuation<Void, Never>> = []

    package init(_ count: Int) {
        freeSlots = count
    }

    package nonisolated var unownedExecutor: UnownedSerialExecutor { Worker.news.asUnownedSerialExecutor() }

    package nonisolated func run<Value>(_ work: () async -> Value) async -> Value {
        await takeSlot()
        let value = await work()
        await returnSlot()
        return value
    }

    private func takeSlot() async {
        guard freeSlots == 0 else { return freeSlots -= 1 }
        await withCheckedContinuation { waiters.append($0) }
    }

    private func returnSlot() {
        guard let next = waiters.popFirst() else { return freeSlots += 1 }
        next.resume()
    }
}
