import NewsbellMarkup
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// A picture that is worth showing.
struct Picture {
    /// In pixels. A smaller picture is an icon or a tracking pixel.
    private static let smallestSide: Int = 60
    /// In pixels. Of several sizes, the smallest that reaches this width is enough for a terminal.
    private static let sufficientWidth: Double = 1000
    /// A lazily loaded picture has a placeholder as its `src`, and its address in one of these.
    private static let lazyAttributes: [String] = [
        "data-src", "data-lazy-src", "data-original", "data-lazy", "data-url", "data-srcset", "data-lazy-srcset",
    ]
    private static let fileEndings: [String] = [".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif"]

    let address: String
    private let description: String?
    private let title: String?

    /// - Parameters:
    ///   - image: An `img`, or a `picture` that has none.
    ///   - ancestors: The elements around it, outermost first.
    ///   - base: The address that its own is relative to.
    init?(_ image: Element, inside ancestors: [Element] = [], base: String) {
        let near = ancestors.suffix(3)
        let link = near.last { $0.name == "a" }
        let enlarged = link?.linkAddress(base: base).flatMap { Self.isFile($0) ? $0 : nil }
        let sides = [image["width"], image["height"]].compactMap { Int($0 ?? "") }
        let isPlaceholder = Self.isLazy(image) && sides.allSatisfy { $0 <= 1 }
        guard enlarged != nil || isPlaceholder || sides.allSatisfy({ $0 >= Self.smallestSide }) else { return nil }

        let frame = near.last { $0.name == "picture" } ?? image
        let sources = frame.nodes.prefix(40).compactMap(\.element).filter { $0.name == "source" }
        let own = ([image] + sources).lazy.compactMap { Self.source(of: $0, base: base) }
        guard let address = enlarged ?? own.first else { return nil }
        self.address = address
        description = image["alt"]?.cleanedLine.limited(to: 300).nonEmpty
        title = image["title"]?.cleanedLine.limited(to: 2000).nonEmpty
    }

    /// Whether the address names a picture's file. A wiki's `File:` page only describes one.
    static func isFile(_ address: String) -> Bool {
        let name = address.utf8.prefix { $0 != UInt8(ascii: "?") }.suffix(200).split(separator: UInt8(ascii: "/")).last
        let text = name.map { String(decoding: $0, as: UTF8.self).lowercased() } ?? ""
        return fileEndings.contains(where: text.hasSuffix) && !text.contains(":")
    }

    static func isLazy(_ image: Element) -> Bool {
        lazyAttributes.contains { image[$0] != nil }
    }

    var block: Document.Block {
        Document.Block(kind: .picture(address: address), runs: description.map { [Document.Run($0)] } ?? [])
    }

    /// The text that a browser shows on hovering, unless it only repeats the description or a file's name.
    var caption: Document.Block? {
        // A title with markup is meant for a script that enlarges the picture.
        guard let title, !Self.isFile(title), !title.contains("</") else { return nil }
        let words = title.plainWords
        let isCameraName = !title.contains(" ") && title.contains { $0 == "_" || $0.isNumber }
        let isInAddress = " \(address.plainWords) ".contains(" \(words) ")
        guard words != description?.plainWords, !isCameraName, !isInAddress else { return nil }
        return Document.Block(kind: .caption, runs: [Document.Run(title)])
    }

    private static func source(of element: Element, base: String) -> String? {
        let isLoadedLater = element["src"]?.contains("placeholder") == true || element["src"]?.contains("blank") == true
        let plain = isLoadedLater ? ["srcset", "src"] : ["src", "srcset"]
        let written = (lazyAttributes + plain).lazy.compactMap { name in
            element[name].flatMap { name.hasSuffix("srcset") ? choice(inSet: $0) : $0.trimmed.nonEmpty }
        }
        return written.compactMap { WebAddress($0, relativeTo: base)?.text.asAddress }.first
    }

    /// A `srcset` lists addresses, each with an optional size. An address may itself hold commas.
    private static func choice(inSet set: String) -> String? {
        var choices: [(address: Substring, width: Double)] = []
        var expectsAddress = true
        for word in set.split(whereSeparator: \.isWhitespace) {
            var address = word
            if !expectsAddress {
                let size = word.prefix { $0 != "," }
                choices[choices.count - 1].width = Double(size.dropLast()) ?? 0
                address = word[size.endIndex...].dropFirst()
            }
            expectsAddress = address.isEmpty || address.hasSuffix(",")
            if !address.isEmpty {
                choices.append((address.hasSuffix(",") ? address.dropLast() : address, 0))
            }
        }
        choices.sort { $0.width < $1.width }
        return (choices.first { $0.width >= sufficientWidth } ?? choices.last).map { String($0.address) }
    }
}
