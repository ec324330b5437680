import NewsbellMarkup
import NewsbellModel
import NewsbellText

/// Subscriptions in another reader's format: OPML, or newsboat's `urls` file.
package struct SubscriptionList {
    package private(set) var subscriptions: [Subscription] = []
    /// A message for each item that was not imported, with the reason.
    package private(set) var skipped: [String] = []

    /// The lines that are neither an address nor one of newsboat's commands.
    private var foreignLineCount: Int = 0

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
        guard !subscriptions.isEmpty, foreignLineCount <= subscriptions.count else {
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

    private mutating func readLines(of text: String) {
        for (number, line) in zip(1..., text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)) {
            let clean = line.cleanedLine
            guard let first = Subscription.words(in: clean).first else { continue }
            if let scheme = ["exec:", "filter:", "query:"].first(where: first.hasPrefix) {
                skipped.append("line \(number): \(scheme) lines are never run")
            } else if clean.contains("\u{FFFD}") {
                skipped.append("line \(number): it is not UTF-8; save the file as UTF-8")
            } else {
                let subscription = Subscription(line: clean)
                foreignLineCount += subscription == nil && !first.contains("://") ? 1 : 0
                add(subscription, from: "line \(number): \(first)")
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
