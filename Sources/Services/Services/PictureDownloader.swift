import Feeds
import FoundationEssentials
import NewsbellHTTP
import Text

/// Fetches articles' pictures, and keeps the latest few.
package actor PictureDownloader {
    private static let sizeLimit: Int = 8_000_000
    private static let cacheLimit: Int = 8_000_000
    private static let cachedCount: Int = 32

    private let transport: any HTTPTransport
    /// Oldest first.
    private var cache: [(url: String, bytes: [UInt8])] = []

    init(transport: any HTTPTransport) {
        self.transport = transport
    }

    package func bytes(at url: String) async throws(PictureFailure) -> [UInt8] {
        if let cached = cache.first(where: { $0.url == url }) { return cached.bytes }
        guard WebAddress(url) != nil else { throw .refused }
        var request = HTTPRequest(url: url)
        (request.sizeLimit, request.deadline) = (Self.sizeLimit, .seconds(8))
        let response: HTTPResponse
        do {
            response = try await transport.send(request)
        } catch {
            switch error {
            case .tooLarge: throw .tooLarge
            case .refused: throw .refused
            case .timedOut: throw .tooSlow
            default: throw .unreachable
            }
        }
        guard response.status == 200 else { throw .refused }
        let bytes = [UInt8](response.body)
        cache = cache.suffix(Self.cachedCount - 1) + [(url, bytes)]
        while cache.reduce(0, { $0 + $1.bytes.count }) > Self.cacheLimit { cache.removeFirst() }
        return bytes
    }
}
