import CCurl
import NewsbellPlatform
import NewsbellText

/// What the environment says about proxies and trusted certificates.
struct NetworkSettings: Sendable {
    let environment: [String: String]

    private var exemptHosts: String { value(of: "no_proxy", "NO_PROXY") ?? "" }

    func configure(_ easy: UnsafeMutableRawPointer?, for url: String) {
        easy_set_text(easy, CURLOPT_PROXY, proxy(for: url) ?? "")
        easy_set_text(easy, CURLOPT_NOPROXY, exemptHosts)
        if URLParts(url)?.scheme == "https" {
            configureTrust(easy)
        }
    }

    /// The proxy that a request for `url` goes through, without its credentials.
    func proxyName(for url: String) -> String? {
        guard let proxy = proxy(for: url) else { return nil }
        let host = URLParts(url)?.host ?? ""
        let exemptions = exemptHosts.lowercased().split { $0 == "," || $0 == " " }
        let isExempt = exemptions.contains { exemption in
            let domain = exemption.drop { $0 == "." }
            return exemption == "*" || host == domain || host.hasSuffix(".\(domain)")
        }
        return isExempt ? nil : proxy.hostAndPort
    }

    private func configureTrust(_ easy: UnsafeMutableRawPointer?) {
        let usersBundle = value(of: "SSL_CERT_FILE")
        if let usersBundle {
            easy_set_text(easy, CURLOPT_CAINFO, usersBundle)
        }
        let hasSystemBundle = easy_text(easy, CURLINFO_CAINFO).map { access($0, R_OK) == 0 } ?? false
        if usersBundle != nil || hasSystemBundle {
            // With a directory set too, libcurl parses the bundle again for every connection.
            easy_set_text(easy, CURLOPT_CAPATH, nil)
        }
    }

    private func proxy(for url: String) -> String? {
        let isSecure = URLParts(url)?.scheme == "https"
        let ownProxy = isSecure ? value(of: "https_proxy", "HTTPS_PROXY") : value(of: "http_proxy")
        return ownProxy ?? value(of: "all_proxy", "ALL_PROXY")
    }

    private func value(of names: String...) -> String? {
        names.lazy.compactMap { environment[$0] }.first { !$0.isEmpty }
    }
}
