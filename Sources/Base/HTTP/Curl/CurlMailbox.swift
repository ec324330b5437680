import CCurl
import NewsbellPlatform

/// Carries orders from any thread to the `CurlLoop`. The first order starts the loop's thread.
final class CurlMailbox: Sendable {
    enum Order {
        case start(ticket: Int, HTTPRequest, Transfer.Continuation)
        case cancel(ticket: Int)
        case dropConnections(host: String)
        case stop
    }

    private struct State {
        var orders: [Order] = []
        var lastTicket: Int = 0
        /// Safe to share because other threads only pass it to `curl_multi_wakeup`, which is thread-safe.
        var multi: UnsafeMutableRawPointer?
        var hasThread: Bool = false
    }

    private let state: Locked<State> = Locked(State())
    private let network: NetworkSettings

    init(network: NetworkSettings) {
        self.network = network
    }

    func newTicket() -> Int {
        state.withLock { state in
            state.lastTicket += 1
            return state.lastTicket
        }
    }

    func post(_ order: Order) {
        state.withLock { state in
            state.orders.append(order)
            if let multi = state.multi {
                curl_multi_wakeup(multi)
            }
            if !state.hasThread {
                state.hasThread = true
                DetachedThread.start { CurlLoop(mailbox: self, network: self.network).run() }
            }
        }
    }

    func stop() {
        if state.current.hasThread {
            post(.stop)
        }
    }

    func takeOrders() -> [Order] {
        state.withLock { state in
            defer { state.orders = [] }
            return state.orders
        }
    }

    func setHandleToWake(_ multi: UnsafeMutableRawPointer?) {
        state.withLock { $0.multi = multi }
    }
}
