import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellProviderKit
import NewsbellText
import NewsbellWebFeeds

/// Reads a server's JSON. Each method returns nil for a reply of another kind, such as Miniflux's `[]` for an unknown
/// path.
struct ReaderAPIReplies: Sendable {
    static let itemPrefix: String = "tag:google.com,2005:reader/item/"
    private static let fullWidthSigns: [Character: Character] = ["＆": "&", "＜": "<", "＞": ">"]

    private let server: WebAddress

    init(server: WebAddress) {
        self.server = server
    }

    @Sendable func feeds(in reply: LenientObject) -> [ListedFeed]? {
        reply.objects("subscriptions")?.compactMap { feed in
            guard let stream = feed.text("id")?.asAddress else { return nil }
            // A newsletter or a scraped page may have no address that a reader could fetch.
            let urls = [
                feed.text("url"), String(stream.dropFirst("feed/".count)),
                server.origin + "/#" + StableHash(of: stream).text,
            ]
            guard let url = urls.lazy.compactMap({ $0?.asAddress.flatMap { Subscription(url: $0) } }).first else {
                return nil
            }
            let groups = feed.objects("categories")?.compactMap { $0.text("label").map(plain)?.asName } ?? []
            return ListedFeed(
                stream: stream, url: url.name, title: feed.text("title").map(plain)?.asName, groups: groups)
        }
    }

    /// Some servers leave the list out if it is empty. That does no harm, since no mark is taken from a list.
    @Sendable func ids(in reply: LenientObject) -> (ids: [Int], continuation: String?)? {
        let ids = reply.objects("itemRefs")?.compactMap { $0.text("id").flatMap(Self.id) ?? $0.number("id") }
        return (ids ?? [], reply.text("continuation")?.nonEmpty ?? reply.number("continuation").map(String.init))
    }

    @Sendable func items(in reply: LenientObject) -> [ServerItem]? {
        reply.objects("items")?.compactMap { item in
            guard let id = item.text("id").flatMap(Self.id),
                let stream = item.object("origin")?.text("streamId")?.asAddress,
                let categories = item.texts("categories")
            else { return nil }
            let states: [SyncedMark: ReaderAPI.State] = [.read: .read, .saved: .starred]
            let marks = states.filter { _, state in
                categories.contains { $0.hasSuffix(state.suffix) && !$0.contains("/label/") }
            }
            let story = story(in: item)
            let signature = StableHash(of: stream, item.text("crawlTimeMsec") ?? story.url).text
            return ServerItem(id: id, stream: stream, signature: signature, story: story, marks: Set(marks.keys))
        }
    }

    private static func id(_ text: String) -> Int? {
        guard text.hasPrefix(itemPrefix) else { return Int(text) ?? UInt(text).map(Int.init(bitPattern:)) }
        return UInt(text.dropFirst(itemPrefix.count), radix: 16).map(Int.init(bitPattern:))
    }

    private func story(in item: LenientObject) -> Story {
        let site = item.object("origin")?.text("htmlUrl") ?? ""
        let links = (item.objects("alternate") ?? []) + (item.objects("canonical") ?? [])
        let attachments = item.objects("enclosure")?.compactMap { file in
            (file.text("href") ?? file.text("url"))?.asLink(from: site).map {
                Attachment(url: $0, type: file.text("type"))
            }
        }
        var entry = ParsedEntry(
            title: item.text("title").map(plain)?.asTitleWithoutFormatting,
            link: links.lazy.compactMap { $0.text("href")?.asLink(from: site) }.first,
            content: ParsedEntry.Content(
                html: (item.object("content") ?? item.object("summary"))?.text("content") ?? ""),
            attachments: attachments ?? [], feedAddress: site)
        entry.author = item.text("author").map(plain)?.asName
        entry.time = item.number("published")?.asTime
        return entry.story(id: StoryID(service: .web, key: ""))
    }

    /// FreshRSS turns the signs of HTML into their full-width forms.
    private func plain(_ text: String) -> String {
        server.path.contains("greader.php") ? String(text.map { Self.fullWidthSigns[$0] ?? $0 }) : text
    }
}
