import FoundationEssentials
import NewsbellHTTP
import NewsbellModel
import NewsbellText

/// Fetches pictures, and caches the latest few.
package actor PictureDownloader {
    private struct Picture {
        let url: String
        let bytes: [UInt8]
    }

    private static let sizeLimit: Int = 8_000_000
    private static let cachedBytesLimit: Int = 8_000_000
    private static let cachedCountLimit: Int = 32

    private let transport: any HTTPTransport
    /// Oldest first.
    private var cache: [Picture] = []

    package init(transport: any HTTPTransport) {
        self.transport = transport
    }

    /// Many hosts give their pictures only to a request that names the `page` that shows them.
    package func bytes(at url: String, reach: Reach, allowedOrigin: String? = nil, shownOn page: String? = nil)
        async throws(PictureFailure)
        -> [UInt8]
    {
        if let cached = cache.first(where: { $0.url == url }) {
            return cached.bytes
        }
        var request = HTTPRequest(url: url)
        request.reach = reach
        request.allowedOrigin = allowedOrigin
        let bytes = try await download(request, page: page)
        cache.append(Picture(url: url, bytes: bytes))
        while isCacheOverfull {
            cache.removeFirst()
        }
        return bytes
    }

    /// The page's origin alone, as browsers send it. An https page is not named over http.
    private static func referrer(from page: WebAddress, to picture: WebAddress) -> String? {
        page.isSecure && !picture.isSecure ? nil : page.origin + "/"
    }

    private var isCacheOverfull: Bool {
        let cachedBytes = cache.reduce(0) { $0 + $1.bytes.count }
        return cache.count > Self.cachedCountLimit || cachedBytes > Self.cachedBytesLimit
    }

    private func download(_ plain: HTTPRequest, page: String?) async throws(PictureFailure) -> [UInt8] {
        guard let picture = WebAddress(plain.url) else { throw .refused }
        var request = plain
        request.headers["Referer"] = page.flatMap(WebAddress.init).flatMap { Self.referrer(from: $0, to: picture) }
        request.sizeLimit = Self.sizeLimit
        request.deadline = .seconds(8)
        let response: HTTPResponse
        do {
            response = try await transport.send(request)
        } catch {
            throw PictureFailure(error)
        }
        guard response.status == 200 else { throw .refused }
        return [UInt8](response.body)
    }
}

extension PictureFailure {
    fileprivate init(_ error: HTTPError) {
        switch error {
        case .privateAddress: self = .privateAddress
        case .tooLarge: self = .tooLarge
        case .timedOut, .dropped: self = .tooSlow
        case .refused, .status, .paused: self = .refused
        case .webPage, .unexpectedJSON, .unusable: self = .notAPicture
        case .unreachable, .cancelled: self = .unreachable
        case .heldBack(let cause): self.init(cause)
        }
    }
}
