import NewsbellMarkup
import NewsbellProviderKit
import NewsbellText

extension Element {
    /// The address that the page's links are relative to.
    func baseAddress(orElse url: String) -> String {
        firstDescendant { $0.name == "base" }?["href"].flatMap { WebAddress($0, relativeTo: url)?.text } ?? url
    }

    /// Nil for a link within the page, and for any scheme but http(s).
    func linkAddress(base: String) -> String? {
        guard let target = self["href"]?.trimmed, !target.isEmpty, !target.hasPrefix("#") else { return nil }
        guard let address = WebAddress(target, relativeTo: base)?.text.asAddress else { return nil }
        return address.hasPrefix(base + "#") ? nil : address
    }
}
