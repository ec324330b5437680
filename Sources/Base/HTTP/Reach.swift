import CCurl
import NewsbellPlatform

/// Which hosts a request may go to. A stranger's link must not make newsbell call a router or a local service.
package enum Reach: Sendable {
    case anywhere
    case publicHosts

    /// For a link that was found at this address. What is itself local may link to what is local.
    package init(forLinksAt address: String) {
        self = PrivateAddress.isNamed(by: address) ? .anywhere : .publicHosts
    }
}

/// Tells the addresses of this machine and its own network from those of the internet.
package enum PrivateAddress {
    private static let privateDomains: [String] = [".localhost", ".local", ".internal", ".lan", ".home.arpa"]

    /// Whether the address is private by its text alone. A name that only resolves to a private address is found
    /// out when the connection is about to be made.
    package static func isNamed(by address: String) -> Bool {
        guard let host = host(of: address) else { return false }
        var bytes = [UInt8](repeating: 0, count: 16)
        if host.hasPrefix("[") {
            return inet_pton(AF_INET6, String(host.dropFirst().dropLast()), &bytes) != 1 || contains(bytes)
        }
        if inet_pton(AF_INET, host, &bytes) == 1 {
            return contains(Array(bytes.prefix(4)))
        }
        return !host.contains(".") || privateDomains.contains(where: host.hasSuffix)
    }

    /// - Parameter bytes: The 4 of an IPv4 address, or the 16 of an IPv6 one.
    /// - Returns: Whether it is loopback, private, link-local, or otherwise not for the internet.
    package static func contains(_ bytes: [UInt8]) -> Bool {
        guard bytes.count == 4 else { return containsVersion6(bytes) }
        return switch (bytes[0], bytes[1]) {
        case (0, _), (10, _), (127, _), (224..., _): true
        case (100, 64...127), (169, 254), (172, 16...31), (192, 168), (198, 18...19): true
        default: false
        }
    }

    private static func containsVersion6(_ bytes: [UInt8]) -> Bool {
        guard bytes.count == 16 else { return true }
        let mappedPrefix = [UInt8](repeating: 0, count: 10) + [0xFF, 0xFF]
        let translatedPrefix = [0, 0x64, 0xFF, 0x9B] + [UInt8](repeating: 0, count: 8)
        if bytes.starts(with: mappedPrefix) || bytes.starts(with: translatedPrefix) {
            return contains(bytes.suffix(4))
        }
        let isGlobal = bytes[0] & 0xE0 == 0x20
        return !isGlobal
    }

    /// libcurl reads the host, so that `0x7f.1` means here what it will mean there.
    private static func host(of address: String) -> String? {
        let found = url_host(address)
        defer { free(found) }
        guard let host = found else { return nil }
        let name = String(cString: host).lowercased()
        return name.hasSuffix(".") ? String(name.dropLast()) : name
    }
}

extension HTTPError {
    package static let privateAddress: HTTPError = .refused("a public link leads to a private address")
}
