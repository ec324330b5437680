import CCurl

/// The open connections to one host. They close when the last reference to their pool goes.
final class ConnectionPool {
    let host: String
    let handle: UnsafeMutableRawPointer? = curl_share_init()

    init(host: String) {
        self.host = host
        share_connections(handle)
    }

    deinit {
        curl_share_cleanup(handle)
    }
}

/// A pool for each host, since libcurl has no other way to close the connections of just one.
struct ConnectionPools {
    private static let keptHosts: Int = 8

    /// Least recently used first.
    private var pools: [ConnectionPool] = []

    mutating func pool(for host: String, busyHosts: some Sequence<String>) -> ConnectionPool {
        let pool = pools.first { $0.host == host } ?? ConnectionPool(host: host)
        drop(host)
        if pools.count >= Self.keptHosts, let idle = pools.first(where: { !busyHosts.contains($0.host) }) {
            drop(idle.host)
        }
        pools.append(pool)
        return pool
    }

    mutating func drop(_ host: String) {
        pools.removeAll { $0.host == host }
    }
}
