import CCurl
import NewsbellPlatform

/// Drives libcurl's multi interface, and sleeps while nothing happens. Used only on the curl thread.
final class CurlLoop {
    private static let keptConnectionsPerHost: Int = 32

    private let mailbox: CurlMailbox
    private let network: NetworkSettings
    private let multi: UnsafeMutableRawPointer? = curl_multi_init()
    private var pools: ConnectionPools = ConnectionPools()
    private var transfers: [Int: Transfer] = [:]
    private var isStopped: Bool = false

    init(mailbox: CurlMailbox, network: NetworkSettings) {
        self.mailbox = mailbox
        self.network = network
    }

    func run() {
        blockBrokenPipeSignal()
        // libcurl reads a host name that is not ASCII in the locale's character set.
        Platform.useUnicodeLocaleInThisThread()
        multi_set_number(multi, CURLMOPT_MAXCONNECTS, Self.keptConnectionsPerHost)
        mailbox.setHandleToWake(multi)
        while true {
            for order in mailbox.takeOrders() {
                carryOut(order)
            }
            if isStopped { break }
            advanceTransfers()
            curl_multi_poll(multi, nil, 0, .max, nil)
        }
        mailbox.setHandleToWake(nil)
        pools = ConnectionPools()
        curl_multi_cleanup(multi)
    }

    private func carryOut(_ order: CurlMailbox.Order) {
        switch order {
        case .start(let ticket, let request, let continuation):
            let pool = pools.pool(for: request.url.hostAndPort, reach: request.reach)
            transfers[ticket] = Transfer(request, on: multi, pool: pool, network: network, continuation: continuation)
        case .cancel(let ticket):
            transfers.removeValue(forKey: ticket)?.fail(with: .cancelled)
        case .dropConnections(let host):
            pools.drop(host)
            for (ticket, transfer) in transfers where transfer.pool.host == host {
                transfers[ticket] = nil
                transfer.failAsDropped()
            }
        case .stop:
            isStopped = true
        }
    }

    private func advanceTransfers() {
        var unusedCount: Int32 = 0
        curl_multi_perform(multi, &unusedCount)
        while let message = curl_multi_info_read(multi, &unusedCount)?.pointee {
            guard let ticket = transfers.first(where: { $0.value.easy == message.easy_handle })?.key else { continue }
            transfers.removeValue(forKey: ticket)?.finish(with: message.data.result)
        }
        pools.trim(busyHosts: transfers.values.lazy.map(\.pool.host))
    }

    /// OpenSSL writing to a closed socket must not end the program that uses this library.
    private func blockBrokenPipeSignal() {
        var signals = sigset_t()
        sigemptyset(&signals)
        sigaddset(&signals, SIGPIPE)
        pthread_sigmask(SIG_BLOCK, &signals, nil)
    }
}
