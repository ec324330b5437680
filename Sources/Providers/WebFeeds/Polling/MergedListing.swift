import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// The stored entries of one feed or of several, newest first.
struct MergedListing {
    /// A tab of several feeds shows this many, so that their number does not slow the reader.
    private static let longestMergedList: Int = 1000

    let request: PollRequest
    let feeds: [Subscription]
    let archive: any FeedArchive

    /// Nil if it is the same as the one that the request's validator came with.
    var listing: Listing? {
        get async {
            let names = feeds.map(\.name)
            let selection = StableHash(of: names.joined(separator: " ")).text + ":"
            let knownRevision = request.validator.flatMap {
                $0.hasPrefix(selection) ? Int($0.dropFirst(selection.count)) : nil
            }
            // Mutes and repeated links take rows away from what a command has asked for.
            let limit = feeds.count == 1 ? .max : Self.longestMergedList + 2 * (request.limit ?? 0)
            guard let list = await archive.newest(in: names, limit: limit, unlessAt: knownRevision) else { return nil }

            let rows = Self.withEachLinkOnce(list.rows)
            var listing = Listing(ids: rows.map(\.id), validator: selection + String(list.revision))
            // At the far end of a full list, an entry comes in only because a feed has been taken out.
            let arrivalZone = list.rows.count == limit ? rows.prefix(limit / 2) : rows[...]
            listing.possibleArrivals = Set(arrivalZone.filter { !$0.isFromFirstLoad }.map(\.id))
            return listing
        }
    }

    /// A link stays with the feed that had it first, so that a second feed which carries it rings no bell. One feed's
    /// entries all stay, since a podcast may give each the same link.
    private static func withEachLinkOnce(_ rows: [EntryList.Row]) -> [EntryList.Row] {
        var owners: [String: Int] = [:]
        for row in rows.sorted(by: { $0.order < $1.order }) {
            guard let link = row.link, owners[link] == nil else { continue }
            owners[link] = row.feed
        }
        return rows.filter { row in row.link.map { owners[$0] == row.feed } ?? true }
    }
}

extension EntryList.Row {
    fileprivate var id: StoryID { StoryID(service: .web, key: key) }
}
