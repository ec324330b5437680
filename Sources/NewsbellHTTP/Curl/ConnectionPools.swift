import CCurl

/// The open connections to one host. They close when the last reference to their pool goes.
final class ConnectionPool {
    let host: String
    /// A connection that was made without the check for a private address must not serve a request that needs it.
    let reach: Reach
    let handle: UnsafeMutableRawPointer? = curl_share_init()

    init(host: String, reach: Reach) {
        self.host = host
        self.reach = reach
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

    mutating func pool(for host: String, reach: Reach, busyHosts: some Sequence<String>) -> ConnectionPool {
        let pool = pools.first { $0.host == host && $0.reach == reach } ?? ConnectionPool(host: host, reach: reach)
        pools.removeAll { $0 === pool }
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
