import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// One feed that the user follows, written as a line of newsboat's `urls`: `URL group "two words" "~Own title"`.
package struct Subscription: Hashable, Sendable {
    package let url: String
    /// The address with any secret masked, for showing and storing.
    package let name: String
    package private(set) var groups: [String] = []
    package private(set) var title: String?
    /// True if the entries come from the sync server, so that the feed is not polled.
    package private(set) var isOnServer: Bool = false

    /// Nil unless the address is http(s).
    package init?(url: String, groups: [String] = [], title: String? = nil) {
        self.init(uncheckedURL: url, groups: groups, title: title)
        guard WebAddress(self.url) != nil else { return nil }
    }

    private init(uncheckedURL url: String, groups: [String], title: String?) {
        let address = Self.webAddress(for: url).escapingPassword

        let needsEscaping = address.utf8.contains { $0 == UInt8(ascii: " ") || $0 == UInt8(ascii: "\"") }
        self.url = needsEscaping ? address.replacing(" ", with: "%20").replacing("\"", with: "%22") : address
        name = self.url.maskingSecrets
        self.groups = groups.compactMap(Self.groupName).withoutRepeats
        self.title = title?.asName
    }

    /// Browsers and podcast players once took feeds under schemes of their own.
    private static func webAddress(for url: String) -> String {
        guard url.utf8.first != UInt8(ascii: "h"), let colon = url.firstIndex(of: ":"),
            ["feed", "feeds", "itpc", "pcast", "podcast"].contains(url[..<colon].lowercased())
        else { return url }
        let rest = url[colon...].dropFirst()
        return rest.hasPrefix("//") ? "https:" + rest : String(rest)
    }

    /// Nil unless the line starts with an http(s) address.
    package init?(line: String) {
        self.init(settingsLine: line)
        guard WebAddress(url) != nil else { return nil }
    }

    /// For a line of the settings, whose scheme has been checked. If the rest of its address is wrong, its fetch says so.
    init?(settingsLine line: String) {
        let words = Self.words(in: line)
        guard let url = words.first else { return nil }
        self.init(uncheckedURL: url, tags: words.dropFirst())
    }

    /// Each tag is a group, or after `~` the title. Nil unless the address is http(s).
    package init?(url: String, tags: [String]) {
        self.init(uncheckedURL: url, tags: tags[...])
        guard WebAddress(self.url) != nil else { return nil }
    }

    private init(uncheckedURL url: String, tags: ArraySlice<String>) {
        // newsboat hides a feed that has the tag `!`, which means nothing here.
        let groups = tags.filter { $0.unicodeScalars.first != "~" && $0 != "!" }
        let title = tags.last { $0.unicodeScalars.first == "~" }.map { String($0.unicodeScalars.dropFirst()) }
        self.init(uncheckedURL: url, groups: groups, title: title)
    }

    /// A quick check, since it runs for each line at each start.
    static func startsWithAddress(_ line: String) -> Bool {
        line.hasPrefix("https://") || line.hasPrefix("http://")
            || Subscription(line: line) != nil
    }

    package var line: String {
        ([url] + groups.map(Self.quotedIfNeeded) + [title.map { Self.quoted("~" + $0) }].compactMap { $0 }).joined(
            separator: " ")
    }

    /// With the other's groups added, and with its password and any title that it has.
    package func merging(_ other: Subscription) -> Subscription {
        var merged = other
        merged.groups = (groups + other.groups).withoutRepeats
        merged.title = other.title ?? title
        return merged
    }

    /// The server's copy counts. A local twin adds its groups, and any secret that its address has.
    init(_ feed: ServerFeed, twin: Subscription?) {
        let url = twin.flatMap { $0.name == feed.address ? $0.url : nil } ?? feed.address
        self.init(uncheckedURL: url, groups: feed.groups + (twin?.groups ?? []), title: feed.title ?? twin?.title)
        isOnServer = !feed.isAwaited
    }

    /// A server may spell a feed's address in another way than the user does.
    package func isSameFeed(as other: Subscription) -> Bool {
        name == other.name || ((isOnServer || other.isOnServer) && name.feedIdentity == other.name.feedIdentity)
    }

    mutating func keepTitle(of other: Subscription) {
        title = other.title ?? title
    }

    /// Double quotes group words, and a `#` that starts one starts a comment.
    package static func words(in line: String) -> [String] {
        var words: [String] = []
        var rest = Array(line.utf8).drop { $0 <= 0x20 }
        while let first = rest.first, first != UInt8(ascii: "#") {
            var word: [UInt8] = []
            if first == UInt8(ascii: "\"") {
                rest = rest.dropFirst()
                while let byte = rest.popFirst(), byte != UInt8(ascii: "\"") {
                    word.append(byte == UInt8(ascii: "\\") ? rest.popFirst() ?? byte : byte)
                }
            } else {
                word = Array(rest.prefix { $0 > 0x20 })
                rest = rest.dropFirst(word.count)
            }
            words.append(String(decoding: word, as: UTF8.self))
            rest = rest.drop { $0 <= 0x20 }
        }
        return words
    }

    /// A group that started with `~` would be read back as a title.
    private static func groupName(_ text: String) -> String? {
        String(text.cleanedLine.unicodeScalars.drop { $0 == "~" || $0 == " " || $0 == "!" }).asName
    }

    private static func quotedIfNeeded(_ word: String) -> String {
        word.utf8.contains(where: " \"#,\\".utf8.contains) ? quoted(word) : word
    }

    private static func quoted(_ text: String) -> String {
        "\"" + text.unicodeScalars.map { $0 == "\\" || $0 == "\"" ? "\\\($0)" : String($0) }.joined() + "\""
    }
}

extension [Subscription] {
    /// For `Library.renameFeeds`. Version 3 of the library named a feed by an address that kept some of its secrets.
    var formerNames: [String: String] {
        let renamed = filter { $0.url != $0.name }.map { ($0.url.maskingPasswordAlone, $0.name) }
        return Dictionary(renamed) { _, last in last }
    }

    /// Each feed once, at its first place, with all its groups.
    package var merged: [Subscription] {
        var places: [String: Int] = Dictionary(minimumCapacity: count)
        var result: [Subscription] = []
        result.reserveCapacity(count)
        for subscription in self {
            if let place = places[subscription.name] {
                result[place] = result[place].merging(subscription)
            } else {
                places[subscription.name] = result.count
                result.append(subscription)
            }
        }
        return result
    }
}

extension String {
    /// What the spellings of a feed's address share. Unlike a link's, all of its parameters count.
    package var feedIdentity: String {
        let page = prefix { $0 != "?" && $0 != "#" }
        return (WebAddress(String(page))?.identity ?? String(page)) + self[page.endIndex...]
    }
}
