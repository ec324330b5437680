import NewsbellMarkup
import NewsbellProviderKit
import NewsbellText

extension Element {
    /// In pixels. A smaller picture is an icon or a tracking pixel.
    private static let smallestPictureSide: Int = 60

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

    /// The source of an `img`, unless the picture is too small to be worth showing.
    func pictureAddress(base: String) -> String? {
        let sides = [self["width"], self["height"]].compactMap { Int($0 ?? "") }
        guard sides.allSatisfy({ $0 >= Self.smallestPictureSide }) else { return nil }

        // A lazily loaded picture has a placeholder as its `src`.
        let firstOfSet = self["srcset"]?.split(separator: " ").first.map(String.init)
        let candidates = [self["data-src"], self["data-lazy-src"], self["data-original"], self["src"], firstOfSet]
        return candidates.lazy.compactMap { $0?.trimmed.nonEmpty }.compactMap { WebAddress($0, relativeTo: base) }
            .first?.text.asAddress
    }
}
