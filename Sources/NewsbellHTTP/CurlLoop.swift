import CCurl
import SystemCalls

/// Drives libcurl's multi interface on a thread of its own, which sleeps while nothing happens.
final class CurlLoop: Sendable {
    private enum Order {
        case start(ticket: Int, HTTPRequest, Transfer.Receiver?, Transfer.Continuation)
        case cancel(ticket: Int)
        case stop
    }

    private struct Mailbox {
        var orders: [Order] = []
        var lastTicket: Int = 0
        /// Other threads only pass it to `curl_multi_wakeup`, the one call that libcurl allows them.
        var multi: UnsafeMutableRawPointer?
        var hasThread: Bool = false
    }

    private static let keptConnections: Int = 32

    private let mailbox: Locked<Mailbox> = Locked(Mailbox())
    private let network: NetworkSettings

    init(network: NetworkSettings) {
        self.network = network
    }

    func perform(_ request: HTTPRequest, receiver: Transfer.Receiver?) async throws(HTTPError) -> HTTPResponse {
        let ticket = mailbox.withLock { mailbox in
            mailbox.lastTicket += 1
            return mailbox.lastTicket
        }
        let result: Result<HTTPResponse, HTTPError> = await withTaskCancellationHandler {
            await withCheckedContinuation { continuation in
                guard !Task.isCancelled else { return continuation.resume(returning: .failure(.cancelled)) }
                post(.start(ticket: ticket, request, receiver, continuation))
                // A cancellation just before the start would have found nothing to cancel.
                if Task.isCancelled { post(.cancel(ticket: ticket)) }
            }
        } onCancel: {
            post(.cancel(ticket: ticket))
        }
        return try result.get()
    }

    func stop() {
        if mailbox.current.hasThread { post(.stop) }
    }

    private func post(_ order: Order) {
        mailbox.withLock { mailbox in
            mailbox.orders.append(order)
            if let multi = mailbox.multi { curl_multi_wakeup(multi) }
            guard !mailbox.hasThread else { return }
            mailbox.hasThread = true
            DetachedThread.start { self.run() }
        }
    }

    private func run() {
        blockBrokenPipeSignal()
        let multi = curl_multi_init()
        multi_set_number(multi, CURLMOPT_MAXCONNECTS, Self.keptConnections)
        mailbox.withLock { $0.multi = multi }
        var transfers: [Int: Transfer] = [:]
        while obeyOrders(multi, &transfers) {
            var count: Int32 = 0
            curl_multi_perform(multi, &count)
            while let message = curl_multi_info_read(multi, &count)?.pointee {
                guard let ticket = transfers.first(where: { $0.value.easy == message.easy_handle })?.key else {
                    continue
                }
                transfers.removeValue(forKey: ticket)?.finish(with: message.data.result)
            }
            curl_multi_poll(multi, nil, 0, .max, nil)
        }
        mailbox.withLock { $0.multi = nil }
        curl_multi_cleanup(multi)
    }

    /// Returns whether to go on.
    private func obeyOrders(_ multi: UnsafeMutableRawPointer?, _ transfers: inout [Int: Transfer]) -> Bool {
        let orders = mailbox.withLock { mailbox in
            defer { mailbox.orders = [] }
            return mailbox.orders
        }
        for order in orders {
            switch order {
            case .start(let ticket, let request, let receiver, let continuation):
                transfers[ticket] = Transfer(request, on: multi, network: network, receiver: receiver, continuation)
            case .cancel(let ticket): transfers.removeValue(forKey: ticket)?.cancel()
            case .stop: return false
            }
        }
        return true
    }

    /// OpenSSL writing to a closed socket must not end the program that uses this library.
    private func blockBrokenPipeSignal() {
        var signals = sigset_t()
        sigemptyset(&signals)
        sigaddset(&signals, SIGPIPE)
        pthread_sigmask(SIG_BLOCK, &signals, nil)
    }
}
