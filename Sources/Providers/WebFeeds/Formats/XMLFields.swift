import FoundationEssentials
import NewsbellMarkup
import NewsbellProviderKit
import NewsbellText

// The values of a feed's elements, in the forms that RSS, Atom and their extensions give them.

extension Element {
    private static let authorNames: [String] = ["dc:creator", "author", "atom:author", "itunes:author", "media:credit"]

    /// Returns the named child, from either the RSS or the Atom namespace.
    func field(_ name: String) -> Element? {
        child(name) ?? child("atom:" + name)
    }

    func base(within outer: String) -> String {
        self["xml:base"]?.asLink(from: outer) ?? outer
    }

    /// The title as plain text.
    var titleText: String? {
        let text = (encodedText ?? text).limited(to: 4000)
        return isDeclaredPlain || !children.isEmpty ? text.asPlainTitle : text.asTitleWithoutFormatting
    }

    /// The text as HTML. Nil if it is empty, or is no text.
    var html: String? {
        guard children.isEmpty else { return innerHTML }
        guard let text = isBase64 ? encodedText : text, text.utf8.contains(where: { $0 > 0x20 }) else { return nil }
        if isDeclaredPlain { return text.textAsHTML }
        return self["type"]?.contains("html") == true ? text : text.asHTML
    }

    /// The names of an entry's authors.
    var authors: String? {
        Self.authorNames.lazy.compactMap(names(in:)).first
    }

    /// In RSS, a channel's `author` and `dc:creator` are often its webmaster.
    var authorOfAllEntries: String? { names(in: "atom:author") ?? names(in: "itunes:author") }

    private func names(in field: String) -> String? {
        children.filter { $0.name == field }.compactMap(\.personName).withoutRepeats.joined(separator: ", ").asName
    }

    /// Reads a `name` element, `address (Name)`, `Name <address>` or a bare name.
    private var personName: String? {
        let parts = ["name", "email"].compactMap { field($0)?.text.asTitle }
        guard let text = parts.first ?? (children.isEmpty ? text.asTitle : nil) else { return nil }
        guard text.contains("@"), let bracket = text.firstIndex(where: { $0 == "(" || $0 == "<" }) else { return text }
        let outside = text[..<bracket].trimmed
        let inside = text[bracket...].dropFirst().prefix { $0 != ")" && $0 != ">" }.trimmed
        return [outside, inside].first { !$0.isEmpty && !$0.contains("@") } ?? text
    }

    private var isDeclaredPlain: Bool {
        guard name.hasPrefix("atom:") || name.hasPrefix("media:") else { return false }
        return self["type"]?.contains("html") != true
    }

    /// Atom 0.3 has `mode="base64"`, and Atom 1.0 uses base64 for every type that is neither text nor XML.
    private var isBase64: Bool {
        if self["mode"] == "base64" { return true }
        guard name == "atom:content", let type = self["type"]?.lowercased(), type.contains("/") else { return false }
        return !type.hasPrefix("text/") && !type.hasSuffix("xml")
    }

    private var encodedText: String? {
        guard isBase64, let bytes = Data(base64Encoded: text, options: .ignoreUnknownCharacters) else { return nil }
        return String(validating: bytes, as: UTF8.self)
    }
}
