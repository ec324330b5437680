import NewsbellMarkup
import NewsbellProviderKit
import NewsbellText

extension Element {
    /// Anything smaller is an icon or a counter.
    private static let smallestPictureSide: Int = 60

    /// What a page's links are relative to.
    func baseAddress(orElse url: String) -> String {
        firstDescendant { $0.name == "base" }?["href"].flatMap { WebAddress($0, relativeTo: url)?.text } ?? url
    }

    /// Where a link leads. Nil for a place on the same page, and for all but http(s).
    func linkAddress(base: String) -> String? {
        guard let target = self["href"]?.trimmed, !target.isEmpty, !target.hasPrefix("#") else { return nil }
        guard let address = WebAddress(target, relativeTo: base)?.text.asAddress else { return nil }
        return address.hasPrefix(base + "#") ? nil : address
    }

    /// Where the picture of an `img` is, if it is worth seeing.
    func pictureAddress(base: String) -> String? {
        let sides = [self["width"], self["height"]].compactMap { Int($0 ?? "") }
        guard sides.allSatisfy({ $0 >= Self.smallestPictureSide }) else { return nil }

        // A picture that scripts load late has a stand-in as its `src`.
        let firstOfSet = self["srcset"]?.split(separator: " ").first.map(String.init)
        let candidates = [self["data-src"], self["data-lazy-src"], self["data-original"], self["src"], firstOfSet]
        return candidates.lazy.compactMap { $0?.trimmed.nonEmpty }.compactMap { WebAddress($0, relativeTo: base) }
            .first?.text.asAddress
    }
}
