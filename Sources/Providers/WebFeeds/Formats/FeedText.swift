import NewsbellMarkup
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

// Feeds seldom say truly whether a text is HTML, so its tags have to tell.

extension String {
    /// The tags that a title uses for its looks. Any other tag in a title is its subject, as in `The <dialog> element`.
    private static let formattingTags: Set<String> = [
        "a", "abbr", "b", "cite", "code", "del", "div", "em", "font", "i", "kbd", "mark", "p", "q", "s", "small",
        "span",
        "strong", "sub", "sup", "tt", "u",
    ]
    /// The tags that real HTML leaves unclosed.
    private static let unclosedTags: Set<String> = ["br", "hr", "img", "li", "p", "iframe", "embed"]

    /// This HTML as one line of plain text. A text that is only a picture gives the picture's description.
    var htmlAsLine: String? {
        guard utf8.contains(where: { $0 == UInt8(ascii: "<") || $0 == UInt8(ascii: "&") }) else { return asPlainTitle }
        let spaced = "<div>" + replacing("<br", with: " <br").replacing("<p", with: " <p")
        guard let page = try? NewsbellMarkup.Element.parsing(html: spaced) else { return nil }
        page.removeDescendants { $0.name == "script" || $0.name == "style" }
        return page.text.asPlainTitle ?? page.firstDescendant { $0.name == "img" }?["alt"]?.asPlainTitle
    }

    var asPlainTitle: String? { cleanedLine.limited(to: Story.longestTitle).nonEmpty }

    /// A title that may be HTML, as plain text. Only formatting is removed, so that `Vec<T>` and `<dialog>` survive.
    package var asTitleWithoutFormatting: String? { limited(to: 4000).withoutFormatting.asTitle }

    private var withoutFormatting: String {
        let tags = Array(tags)
        let closed = Set(tags.filter(\.isClosing).map(\.name))
        var plain = ""
        var position = startIndex
        for tag in tags {
            let isPair = Self.formattingTags.contains(tag.name) && closed.contains(tag.name)
            let isPicture = tag.name == "img" && self[tag.range].contains("src=")
            guard isPair || isPicture || tag.name == "br" else { continue }
            plain += self[position..<tag.range.lowerBound] + (["br", "p"].contains(tag.name) ? " " : "")
            position = tag.range.upperBound
        }
        return plain + self[position...]
    }

    /// This plain text as HTML, with its line breaks preserved.
    var textAsHTML: String {
        escapingMarkup.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).joined(separator: "<br>")
    }

    /// A text that may be HTML or plain, as HTML. Without a real tag, `a<b and c>d` is plain, and line breaks count.
    var asHTML: String {
        let hasTag = tags.contains { $0.isClosing || Self.unclosedTags.contains($0.name) }
        return hasTag ? self : decodingEntities.trimmed.textAsHTML
    }

    /// Resolves this reference against `base`. Returns nil unless the result is an http(s) address.
    package func asLink(from base: String) -> String? {
        guard let reference = asAddress else { return nil }
        return WebAddress(reference, relativeTo: base)?.text.withoutPassword
    }

    private var tags: some Sequence<Tag> {
        sequence(state: utf8[...]) { rest in
            while let start = rest.firstIndex(of: UInt8(ascii: "<")) {
                let inside = rest[start...].dropFirst().prefix { $0 != UInt8(ascii: "<") && $0 != UInt8(ascii: ">") }
                rest = rest[inside.endIndex...]
                guard rest.first == UInt8(ascii: ">") else { continue }
                rest = rest.dropFirst()
                if let tag = Tag(inside: inside, range: start..<rest.startIndex) { return tag }
            }
            return nil
        }
    }
}

private struct Tag {
    let name: String
    let isClosing: Bool
    let range: Range<String.Index>

    /// Nil unless the text between the brackets is a name, alone or with attributes that have values.
    init?(inside: Substring.UTF8View, range: Range<String.Index>) {
        isClosing = inside.first == UInt8(ascii: "/")
        let body = inside.dropFirst(isClosing ? 1 : 0)
        let written = body.prefix { $0 > 0x20 && $0 != UInt8(ascii: "/") }
        let attributes = body[written.endIndex...]
        name = String(decoding: written.prefix(30), as: UTF8.self).lowercased()
        self.range = range
        let isBare = attributes.allSatisfy { $0 <= 0x20 || $0 == UInt8(ascii: "/") }
        guard name.first?.isLetter == true, isBare || attributes.contains(UInt8(ascii: "=")) else { return nil }
    }
}
