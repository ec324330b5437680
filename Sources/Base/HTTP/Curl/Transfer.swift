import CCurl
import FoundationEssentials
import NewsbellPlatform

/// One request in flight. Used only on the curl thread.
final class Transfer {
    typealias Continuation = CheckedContinuation<Result<HTTPResponse, HTTPError>, Never>

    let easy: UnsafeMutableRawPointer? = curl_easy_init()
    let pool: ConnectionPool
    private let multi: UnsafeMutableRawPointer?
    private let request: HTTPRequest
    private let network: NetworkSettings
    private let continuation: Continuation
    private let errorText: UnsafeMutablePointer<CChar> = .allocate(capacity: Int(CURL_ERROR_SIZE))
    private var requestHeaders: UnsafeMutablePointer<curl_slist>?
    private var body: Data = Data()
    private var isBodyDeclined: Bool = false
    private var hasMetPrivateAddress: Bool = false

    init(
        _ request: HTTPRequest, on multi: UnsafeMutableRawPointer?, pool: ConnectionPool, network: NetworkSettings,
        continuation: Continuation
    ) {
        self.request = request
        self.multi = multi
        self.pool = pool
        self.network = network
        self.continuation = continuation
        errorText.initialize(to: 0)
        setMethodAndBody()
        setRequestOptions()
        setBodyWriter()
        network.configure(easy, for: request.url)
        // Through a proxy, the connection is to the proxy, which is often local.
        if request.reach == .publicHosts, network.proxyName(for: request.url) == nil {
            refusePrivateAddresses()
        }
        curl_multi_add_handle(multi, easy)
    }

    deinit {
        curl_multi_remove_handle(multi, easy)
        curl_easy_cleanup(easy)
        curl_slist_free_all(requestHeaders)
        errorText.deallocate()
    }

    func fail(with error: HTTPError) {
        continuation.resume(returning: .failure(error))
    }

    func failAsDropped() {
        fail(with: .dropped("timed out" + route))
    }

    func finish(with code: CURLcode) {
        guard code == CURLE_OK || isBodyDeclined else {
            fail(with: error(for: code))
            return
        }
        var response = HTTPResponse(status: easy_status(easy), body: body, headers: replyHeaders)
        response.url = request.url
        response.redirectTarget = easy_text(easy, CURLINFO_REDIRECT_URL).map { String(cString: $0) }
        response.cookies = response.redirectTarget == nil ? [] : cookies
        continuation.resume(returning: .success(response))
    }

    private var replyHeaders: HTTPHeaders {
        var headers = HTTPHeaders()
        var next = curl_easy_nextheader(easy, UInt32(CURLH_HEADER), -1, nil)
        while let header = next {
            headers[String(cString: header.pointee.name)] = String(cString: header.pointee.value)
            next = curl_easy_nextheader(easy, UInt32(CURLH_HEADER), -1, header)
        }
        return headers
    }

    private var cookies: [String] {
        let list = easy_cookies(easy)
        defer { curl_slist_free_all(list) }
        return list.map { sequence(first: $0, next: \.pointee.next).map { String(cString: $0.pointee.data) } } ?? []
    }

    private var route: String {
        network.proxyName(for: request.url).map { " (proxy \($0))" } ?? ""
    }

    private func setMethodAndBody() {
        guard request.method != .get else { return }
        let bytes = Array(request.body ?? Data())
        easy_set_number(easy, CURLOPT_POSTFIELDSIZE, bytes.count)
        easy_set_pointer(easy, CURLOPT_COPYPOSTFIELDS, bytes)
        easy_set_text(easy, CURLOPT_CUSTOMREQUEST, request.method.rawValue)
        // Otherwise libcurl waits a second for a `100 Continue` before it sends a large body.
        requestHeaders = curl_slist_append(requestHeaders, "Expect:")
        // libcurl silently sends a request again if a reused connection closes before the reply.
        easy_set_number(easy, CURLOPT_FRESH_CONNECT, request.method.isIdempotent ? 0 : 1)
    }

    private func setRequestOptions() {
        // A line break in a value would start a header of the sender's choosing.
        for (name, value) in request.headers where value.utf8.allSatisfy({ $0 >= 0x20 }) {
            requestHeaders = curl_slist_append(requestHeaders, "\(name): \(value)")
        }
        easy_set_text(easy, CURLOPT_URL, request.url.replacing(" ", with: "%20"))
        easy_set_text(easy, CURLOPT_PROTOCOLS_STR, "http,https")
        easy_set_text(easy, CURLOPT_USERAGENT, UserAgent.standardName)
        // The empty name starts libcurl's cookie engine without a file.
        easy_set_text(easy, CURLOPT_COOKIEFILE, "")
        request.cookies.forEach { easy_set_text(easy, CURLOPT_COOKIELIST, $0) }
        easy_set_pointer(easy, CURLOPT_HTTPHEADER, requestHeaders)
        easy_set_pointer(easy, CURLOPT_SHARE, pool.handle)
        easy_set_pointer(easy, CURLOPT_ERRORBUFFER, errorText)
        easy_set_number(easy, CURLOPT_NOSIGNAL, 1)
        // Otherwise a cancellation waits for a slow DNS look-up, and every other request with it.
        easy_set_number(easy, CURLOPT_QUICK_EXIT, 1)
        if request.receiver == nil {
            let milliseconds = Int(request.deadline / .milliseconds(1))
            easy_set_number(easy, CURLOPT_TIMEOUT_MS, max(1, milliseconds))
            // The empty string accepts every compression that libcurl knows.
            easy_set_text(easy, CURLOPT_ACCEPT_ENCODING, request.decompresses ? "" : nil)
        }
    }

    private func setBodyWriter() {
        // Unretained is safe: the handle is cleaned up in `deinit`, so no callback outlives this object.
        easy_set_pointer(easy, CURLOPT_WRITEDATA, Unmanaged.passUnretained(self).toOpaque())
        easy_set_writer(easy) { bytes, _, count, context in
            guard let context else { return 0 }
            let transfer = Unmanaged<Transfer>.fromOpaque(context).takeUnretainedValue()
            let isAccepted = transfer.accept(UnsafeRawBufferPointer(start: bytes, count: count))
            return isAccepted ? count : 0
        }
    }

    /// Checks the resolved IP address, so that a public name for a private host is refused too.
    private func refusePrivateAddresses() {
        // Unretained is safe for the same reason as in `setBodyWriter`.
        easy_set_pointer(easy, CURLOPT_OPENSOCKETDATA, Unmanaged.passUnretained(self).toOpaque())
        easy_set_socket_opener(easy) { context, _, target in
            guard let context, let target else { return CURL_SOCKET_BAD }
            guard !PrivateAddress.contains(resolved: target.addressBytes) else {
                Unmanaged<Transfer>.fromOpaque(context).takeUnretainedValue().hasMetPrivateAddress = true
                return CURL_SOCKET_BAD
            }
            return socket(target.pointee.family, target.pointee.socktype, target.pointee.protocol)
        }
    }

    private func accept(_ bytes: UnsafeRawBufferPointer) -> Bool {
        if body.isEmpty, let wantsBody = request.wantsBody, !wantsBody(replyHeaders["Content-Type"] ?? "") {
            isBodyDeclined = true
            return false
        }
        if let receiver = request.receiver, easy_status(easy) == 200 {
            receiver(bytes)
            return true
        }
        guard max(body.count + bytes.count, easy_content_length(easy)) <= request.sizeLimit else { return false }
        body.append(contentsOf: bytes)
        return true
    }

    private func error(for code: CURLcode) -> HTTPError {
        let detail = errorText.pointee == 0 ? String(cString: curl_easy_strerror(code)) : String(cString: errorText)
        return switch code {
        case CURLE_WRITE_ERROR: .tooLarge(limit: request.sizeLimit)
        // libcurl has one code for both faults, and tells them apart only in its text.
        case CURLE_PEER_FAILED_VERIFICATION where detail.contains("subject name"):
            .refused("the certificate is for another host")
        case CURLE_PEER_FAILED_VERIFICATION: .refused("untrusted certificate (\(detail))")
        case CURLE_BAD_CONTENT_ENCODING: .undecodableBody
        case CURLE_SSL_CACERT_BADFILE: .refused("cannot read the trusted certificates; check SSL_CERT_FILE")
        case CURLE_UNSUPPORTED_PROTOCOL, CURLE_URL_MALFORMAT: .invalidAddress
        case CURLE_COULDNT_CONNECT where hasMetPrivateAddress: .privateAddress
        case CURLE_COULDNT_CONNECT: .unreachable("cannot connect" + route)
        case CURLE_COULDNT_RESOLVE_HOST, CURLE_COULDNT_RESOLVE_PROXY: .unreachable("host not found" + route)
        case CURLE_OPERATION_TIMEDOUT: .timedOut("timed out" + route)
        case CURLE_GOT_NOTHING, CURLE_PARTIAL_FILE: .unreachable("connection closed" + route)
        default: .unreachable(detail + route)
        }
    }
}

extension UnsafeMutablePointer<curl_sockaddr> {
    /// The 4 or 16 bytes of the IP address. The loads are safe because libcurl sizes `addr` for its family.
    fileprivate var addressBytes: [UInt8] {
        guard let start = pointer(to: \.addr).map(UnsafeRawPointer.init) else { return [] }
        if pointee.family == AF_INET {
            return withUnsafeBytes(of: start.loadUnaligned(as: sockaddr_in.self).sin_addr, Array.init)
        }
        return withUnsafeBytes(of: start.loadUnaligned(as: sockaddr_in6.self).sin6_addr, Array.init)
    }
}
