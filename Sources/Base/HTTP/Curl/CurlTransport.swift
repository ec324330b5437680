import FoundationEssentials
import NewsbellPlatform
import NewsbellText

/// Sends requests with libcurl, which runs on a thread of its own. Redirects are not followed.
package final class CurlTransport: HTTPTransport {
    private let mailbox: CurlMailbox
    private let network: NetworkSettings

    /// - Parameter environment: Supplies the proxy variables and `SSL_CERT_FILE`.
    package init(environment: [String: String] = ProcessInfo.processInfo.environment) {
        network = NetworkSettings(environment: environment)
        mailbox = CurlMailbox(network: network)
    }

    deinit {
        mailbox.stop()
    }

    package func send(_ request: HTTPRequest) async throws(HTTPError) -> HTTPResponse {
        if request.isConfidential, WebAddress(request.url)?.isSecure != true,
            let proxy = network.proxyName(for: request.url),
            !PrivateAddress.isNamed(by: "http://" + proxy)
        {
            throw .refused("plain http would show the password to the proxy \(proxy); add the server to no_proxy")
        }
        do {
            return try await transfer(request)
        } catch .undecodableBody where request.method.isIdempotent {
            // Some servers put a character set, or `none`, in `Content-Encoding`.
            var plain = request
            plain.decompresses = false
            return try await transfer(plain)
        }
    }

    package func dropConnections(to url: String) {
        mailbox.post(.dropConnections(host: url.hostAndPort))
    }

    private func transfer(_ request: HTTPRequest) async throws(HTTPError) -> HTTPResponse {
        let ticket = mailbox.newTicket()
        let result: Result<HTTPResponse, HTTPError> = await withTaskCancellationHandler {
            await withCheckedContinuation { continuation in
                guard !Task.isCancelled else {
                    continuation.resume(returning: .failure(.cancelled))
                    return
                }
                mailbox.post(.start(ticket: ticket, request, continuation))
                // A cancellation just before the start would have found nothing to cancel.
                if Task.isCancelled {
                    mailbox.post(.cancel(ticket: ticket))
                }
            }
        } onCancel: {
            mailbox.post(.cancel(ticket: ticket))
        }
        return try result.get()
    }
}
