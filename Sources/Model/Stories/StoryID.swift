/// A service's short name, without a colon. Every stored id includes it, so it must never change.
package struct ServiceID: Hashable, Sendable {
    package let name: String

    package init(_ name: String) {
        self.name = name
    }
}

/// Names a story within its service, so that two services may use the same key.
package struct StoryID: Hashable, Sendable {
    package let service: ServiceID
    /// The service's own id for the story. Commands print `FeedCatalog.name(of:)`.
    package let key: String

    package init(service: ServiceID, key: String) {
        self.service = service
        self.key = key
    }

    /// Parses a `qualifiedName`.
    package init?(qualifiedName: String) {
        let bytes = qualifiedName.utf8
        guard let colon = bytes.firstIndex(of: UInt8(ascii: ":")) else { return nil }
        service = ServiceID(String(decoding: bytes[..<colon], as: UTF8.self))
        key = String(decoding: bytes[colon...].dropFirst(), as: UTF8.self)
    }

    /// The service and the key in one string, for storing.
    package var qualifiedName: String { service.name + ":" + key }

    /// Hashes only the key, for speed. Each new list hashes thousands of ids, and services seldom share a key.
    package func hash(into hasher: inout Hasher) {
        hasher.combine(key)
    }
}
