import CCurl
import SystemCalls

/// What the environment says about proxies and trusted certificates.
struct NetworkSettings: Sendable {
    let environment: [String: String]

    func configure(_ easy: UnsafeMutableRawPointer?, for url: String) {
        easy_set_text(easy, CURLOPT_PROXY, proxy(for: url) ?? "")
        easy_set_text(easy, CURLOPT_NOPROXY, value(of: "no_proxy", "NO_PROXY") ?? "")
        guard url.isSecure else { return }
        let bundle = value(of: "SSL_CERT_FILE")
        if let bundle { easy_set_text(easy, CURLOPT_CAINFO, bundle) }
        // With a directory set too, libcurl parses the bundle again for every connection.
        if bundle != nil || easy_text(easy, CURLINFO_CAINFO).map({ access($0, R_OK) }) == 0 {
            easy_set_text(easy, CURLOPT_CAPATH, nil)
        }
    }

    /// The proxy that a request for `url` goes through, without its credentials.
    func proxyName(for url: String) -> String? {
        guard let proxy = proxy(for: url) else { return nil }
        let host = Self.server(in: url).prefix { $0 != ":" }.lowercased()
        let exemptions = (value(of: "no_proxy", "NO_PROXY") ?? "").lowercased().split { $0 == "," || $0 == " " }
        let isExempt = exemptions.contains { $0 == "*" || ".\(host)".hasSuffix(".\($0.drop { $0 == "." })") }
        return isExempt ? nil : String(Self.server(in: proxy))
    }

    private func proxy(for url: String) -> String? {
        (url.isSecure ? value(of: "https_proxy", "HTTPS_PROXY") : value(of: "http_proxy"))
            ?? value(of: "all_proxy", "ALL_PROXY")
    }

    private func value(of names: String...) -> String? {
        names.lazy.compactMap { environment[$0] }.first { !$0.isEmpty }
    }

    private static func server(in url: String) -> Substring {
        let rest = url.firstRange(of: "://").map { url[$0.upperBound...] } ?? url[...]
        return rest.prefix { $0 != "/" }.split(separator: "@").last ?? ""
    }
}
