import NewsbellPlatform
import NewsbellText

/// Which hosts a request may go to. A remote link must not make newsbell call a router or a local service.
package enum Reach: Sendable {
    case anywhere
    case publicHosts

    /// The reach of links found at `address`: only a private page may link to private hosts.
    package init(forLinksAt address: String) {
        self = PrivateAddress.isNamed(by: address) ? .anywhere : .publicHosts
    }
}

/// Recognises the addresses of this machine and its local network.
package enum PrivateAddress {
    private static let privateDomains: [String] = [".localhost", ".local", ".internal", ".lan", ".home.arpa"]

    /// Whether the text alone shows the address to be private. `Transfer` catches a name that only resolves to a
    /// private address.
    package static func isNamed(by address: String) -> Bool {
        guard let name = URLParts(address)?.host else { return false }
        let host = name.hasSuffix(".") ? String(name.dropLast()) : name
        var bytes = [UInt8](repeating: 0, count: 16)
        if host.hasPrefix("[") {
            return inet_pton(AF_INET6, String(host.dropFirst().dropLast()), &bytes) != 1 || contains(bytes)
        }
        if inet_pton(AF_INET, host, &bytes) == 1 {
            return contains(Array(bytes.prefix(4)))
        }
        return !host.contains(".") || privateDomains.contains(where: host.hasSuffix)
    }

    /// For the address that a host name has resolved to. Some VPNs answer every look-up from 198.18.0.0/15, and route
    /// that range to the real host.
    package static func contains(resolved bytes: [UInt8]) -> Bool {
        let isStandIn = bytes.count == 4 && bytes[0] == 198 && (18...19).contains(bytes[1])
        return !isStandIn && contains(bytes)
    }

    /// Whether an IP address, of 4 or 16 bytes, is loopback, private, link-local or otherwise not for the internet.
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
}
