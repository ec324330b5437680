import CCurl

/// The open connections to one host, which close when the pool is released.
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

    mutating func pool(for host: String, reach: Reach) -> ConnectionPool {
        let pool = pools.first { $0.host == host && $0.reach == reach } ?? ConnectionPool(host: host, reach: reach)
        pools.removeAll { $0 === pool }
        pools.append(pool)
        return pool
    }

    /// Closes the connections of the least recently used hosts that are not busy.
    mutating func trim(busyHosts: some Sequence<String>) {
        guard pools.count > Self.keptHosts else { return }
        let kept = Set(busyHosts).union(pools.suffix(Self.keptHosts).map(\.host))
        pools.removeAll { !kept.contains($0.host) }
    }

    mutating func drop(_ host: String) {
        pools.removeAll { $0.host == host }
    }
}
