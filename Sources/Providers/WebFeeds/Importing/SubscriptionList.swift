import NewsbellMarkup
import NewsbellModel
import NewsbellText

/// Subscriptions in another reader's format: OPML, or newsboat's `urls` file.
package struct SubscriptionList {
    /// A playlist or a list of downloads has addresses with these endings.
    private static let fileEndings: Set<Substring> = [
        "mp3", "m4a", "aac", "ogg", "opus", "flac", "wav", "mp4", "mkv", "webm", "ts", "m3u8", "jpg", "jpeg", "png",
        "pdf", "zip",
    ]

    package private(set) var subscriptions: [Subscription] = []
    /// A message for each item that was not imported, with the reason.
    package private(set) var skipped: [String] = []

    /// Throws for a file of another kind, even if some of its lines are addresses.
    package init(_ bytes: [UInt8]) throws(UsageError) {
        do throws(ParseFailure) {
            if bytes.first(where: { $0 > 0x20 && $0 < 0x80 }) == UInt8(ascii: "<") {
                try readOPML(bytes)
            } else {
                readLines(of: try String(decoding: bytes, charset: bytes.markedCharset ?? "utf-8"))
            }
        } catch {
            throw UsageError(error.reason)
        }
        guard !subscriptions.isEmpty else {
            throw UsageError(
                "it is no list of feeds; import takes OPML, and newsboat's folder, urls, cache.db or -E file")
        }
        subscriptions = subscriptions.merged
    }

    /// Exports OPML. A feed stands in the folder of each of its groups.
    package static func opml(of subscriptions: [Subscription], titles: [String: String]) -> String {
        func outline(of feed: Subscription) -> String {
            let title = (feed.title ?? titles[feed.name] ?? feed.name).escapingMarkup
            return #"<outline type="rss" text="\#(title)" title="\#(title)" xmlUrl="\#(feed.url.escapingMarkup)"/>"#
        }
        var members: [String: [Subscription]] = [:]
        for feed in subscriptions {
            feed.groups.forEach { members[$0, default: []].append(feed) }
        }
        var body = subscriptions.filter(\.groups.isEmpty).map(outline)
        for group in subscriptions.flatMap(\.groups).withoutRepeats {
            body.append(#"<outline text="\#(group.escapingMarkup)">"#)
            body += members[group, default: []].map { "  " + outline(of: $0) } + ["</outline>"]
        }
        let start = [
            #"<?xml version="1.0" encoding="UTF-8"?>"#, #"<opml version="2.0">"#,
            "  <head><title>newsbell subscriptions</title></head>", "  <body>",
        ]
        return (start + body.map { "    " + $0 } + ["  </body>", "</opml>"]).joined(separator: "\n")
    }

    private mutating func readOPML(_ bytes: [UInt8]) throws(ParseFailure) {
        let file = try XMLFile(bytes)
        readOutlines(in: file.root, groups: [])
        if let damage = file.damage {
            skipped.append("part of the file, perhaps: \(damage)")
        }
    }

    private mutating func readOutlines(in parent: Element, groups: [String]) {
        for element in parent.children {
            let title = element.outlineTitle
            let url = element.feedAddress
            if let url {
                add(
                    Subscription(
                        url: url, groups: groups, title: title == url || title == url.maskingSecrets ? nil : title),
                    from: url
                )
            } else if element.name == "outline", element.children.isEmpty, element["htmlUrl"] ?? element["url"] != nil {
                skipped.append("\(title ?? "an outline"): it names no feed")
            }
            let isFolder = url == nil && element.name == "outline" && !element.wrapsOneFeed
            readOutlines(in: element, groups: groups + (isFolder ? [title].compactMap { $0 } : []))
        }
    }

    /// Tells a `urls` file from prose, a table or a playlist, given the first word of each line.
    private static func isListOfFeeds(_ words: [String]) -> Bool {
        let isTable = words.count > 1 && words.allSatisfy { $0.contains(",") || $0.contains(";") }
        let foreignCount = words.count { word in
            // A mistyped address is only skipped.
            guard let address = WebAddress(word) else { return !word.dropLast().contains { $0 == "." || $0 == ":" } }
            return address.path.lowercased().split(separator: ".").dropFirst().last.map(fileEndings.contains) == true
        }
        return !isTable && 3 * foreignCount < words.count
    }

    private mutating func readLines(of text: String) {
        let lines = text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(\.cleanedLine)
        let firstWords = lines.map { Subscription.words(in: $0).first }
        guard Self.isListOfFeeds(firstWords.compactMap { $0 }) else { return }
        for (number, (clean, first)) in zip(1..., zip(lines, firstWords)) {
            guard let first else { continue }
            if let scheme = ["exec:", "filter:", "query:"].first(where: first.hasPrefix) {
                skipped.append("line \(number): \(scheme) lines are never run")
            } else if clean.contains("\u{FFFD}") {
                skipped.append("line \(number): it is not UTF-8; save the file as UTF-8")
            } else {
                add(Subscription(line: clean), from: "line \(number): \(first)")
            }
        }
    }

    private mutating func add(_ subscription: Subscription?, from source: String) {
        guard let subscription else {
            return skipped.append("\(source.maskingSecrets.limited(to: 100)): not an http(s) address")
        }
        subscriptions.append(subscription)
    }
}

extension Element {
    fileprivate var outlineTitle: String? { (self["title"]?.nonEmpty ?? self["text"])?.cleanedLine.nonEmpty }

    fileprivate var feedAddress: String? {
        attributes.first { $0.name.lowercased() == "xmlurl" }?.value.cleanedLine.nonEmpty
    }

    /// Thunderbird puts each feed in a folder of the feed's own name.
    fileprivate var wrapsOneFeed: Bool {
        let children = children
        return children.count == 1 && children[0].feedAddress != nil && children[0].outlineTitle == outlineTitle
    }
}
