import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Brings the entries of newsboat's cache into the library, with their read state, and the flagged ones as saves.
///
/// An entry that the library has is left as it is, apart from gaining a mark, so a second import changes nothing.
package struct NewsboatImport {
    package struct Tally: Equatable, Sendable {
        package var added: Int = 0
        package var addedAsRead: Int = 0
        package var known: Int = 0
        package var knownAndMarkedRead: Int = 0
        package var saved: Int = 0
        /// By feed, the entries that were left out because the feed is no web address.
        package var skipped: [String: Int] = [:]
    }

    /// Few enough that a running reader's save never waits long for the lock.
    private static let entriesPerTransaction: Int = 4000

    private let cache: NewsboatCache
    private let library: Library
    private let now: Int
    private let ownTitles: [String: String]
    private var tally: Tally = Tally()
    private var batch: [FeedImport] = []
    private var batchSize: Int = 0
    private var flagged: [Story] = []
    /// The library writes one batch while the next is read.
    private var writing: Task<Result<Int, Failure>, Never>?

    package init(cache: NewsboatCache, subscriptions: [Subscription], context: ServiceContext) {
        self.cache = cache
        library = context.library
        now = Int(context.clock.now.wallTime)
        ownTitles = Dictionary(subscriptions.compactMap { feed in feed.title.map { (feed.name, $0) } }) { $1 }
    }

    /// `onProgress` is given the number of entries that have been read, and their total.
    package mutating func run(onProgress: (Int, Int) -> Void) async throws(Failure) -> Tally {
        await library.renameFeeds(cache.feeds.compactMap { Subscription(url: $0.address) }.formerNames)
        var storedFeeds = Set(await library.feedRecords().keys)
        let total = cache.feeds.reduce(0) { $0 + $1.itemCount }
        var done = 0
        for feed in cache.feeds {
            onProgress(done, total)
            let name = Subscription(url: feed.address)?.name
            let isStored = name.map { !storedFeeds.insert($0).inserted } ?? false
            try await take(feed, named: name, isStored: isStored)
            done += feed.itemCount
        }
        try await finishWriting()
        tally.saved = try await library.importSaves(flagged).get()
        return tally
    }

    /// A feed without a name is a command or a file of newsboat's, and gives only its flagged entries.
    private mutating func take(_ feed: NewsboatCache.Feed, named name: String?, isStored: Bool) async throws(Failure) {
        let items = try cache.items(of: feed).filter { name != nil || $0.isFlagged }
        let title = ownTitles[name ?? ""] ?? feed.title?.asName
        let address = feed.address.withoutSecrets
        let matcher = EntryMatcher(
            feed: name ?? feed.address, publisher: title ?? WebAddress(address)?.site,
            entries: items.map { ParsedEntry($0, feedAddress: address) }, now: now)
        var known: [EntryFingerprint] = []
        if let name, isStored {
            known = try await library.fingerprints(ofEntriesIn: name, includingAll: true).get()
        }
        var share = FeedImport(address: name ?? "", title: title)
        for match in matcher.matchesForImport(among: known) {
            let item = items[match.position]
            flagged += item.isFlagged && !item.isDeleted ? [match.entry.story] : []
            if name != nil {
                add(match, from: item, to: &share)
            }
            guard batchSize >= Self.entriesPerTransaction else { continue }
            batch.append(share)
            share = FeedImport(address: share.address, title: title)
            try await startWriting()
        }
        if name == nil {
            tally.skipped[feed.address] = feed.itemCount - items.count
        } else {
            batch.append(share)
        }
    }

    /// A deleted entry is stored as hidden, since its feed may still offer it.
    private mutating func add(_ match: EntryMatcher.Match, from item: NewsboatCache.Item, to share: inout FeedImport) {
        let isRead = item.isRead || item.isDeleted
        batchSize += 1
        guard match.isNew else {
            tally.known += 1
            share.readEntries += isRead ? [match.entry.story.id] : []
            return
        }
        var entry = match.entry
        entry.isRead = isRead
        entry.isHidden = item.isDeleted
        share.entries.append(entry)
        tally.added += 1
        tally.addedAsRead += isRead ? 1 : 0
    }

    private mutating func startWriting() async throws(Failure) {
        tally.knownAndMarkedRead += try await writing?.value.get() ?? 0
        writing = Task(executorPreference: Worker.news) { [library, batch] in await library.importEntries(batch) }
        batch = []
        batchSize = 0
    }

    private mutating func finishWriting() async throws(Failure) {
        try await startWriting()
        tally.knownAndMarkedRead += try await writing.take()?.value.get() ?? 0
    }
}

extension ParsedEntry {
    fileprivate init(_ item: NewsboatCache.Item, feedAddress: String) {
        let enclosure = item.enclosure.asLink(from: feedAddress).map { Attachment(url: $0, type: item.enclosureType) }
        self.init(
            title: item.title.asTitleWithoutFormatting, link: item.link.asLink(from: feedAddress),
            content: Content(html: item.content.asHTML, base: item.base.asLink(from: feedAddress)?.withoutSecrets),
            attachments: enclosure.map { [$0] } ?? [], feedAddress: feedAddress)
        // newsboat makes up a guid from the title if an entry has neither guid nor link.
        guid = item.link.isEmpty && item.guid == item.title ? nil : item.guid.asAddress
        author = item.author.asName
        time = item.time?.asTime
    }
}
