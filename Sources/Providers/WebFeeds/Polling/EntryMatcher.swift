import NewsbellLibrary
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// Finds out which of a feed's entries are already stored, so that a site that rewrites its guids floods nobody, and
/// one that repeats a guid loses no entry.
struct EntryMatcher {
    /// An imported entry, under the key that it has or will have in the library.
    struct Match {
        /// The entry's place among those that the matcher was given.
        let position: Int
        let entry: Entry
        let isNew: Bool
    }

    /// A date later than this, counted from now, is taken to be wrong.
    private static let clockTolerance: Int = 120

    private let feed: String
    private let publisher: String?
    private let entries: [ParsedEntry]
    private let fingerprints: [EntryFingerprint]
    private let positions: [Int]
    private let now: Int

    init(feed: String, publisher: String?, entries: [ParsedEntry], now: Int) {
        var seen: Set<String> = []
        let all = entries.map { EntryFingerprint($0, publisher: publisher) }
        positions = all.indices.filter { seen.insert(all[$0].hash(in: feed).text).inserted }
        self.entries = positions.map { entries[$0] }
        fingerprints = positions.map { all[$0] }
        self.feed = feed
        self.publisher = publisher
        self.now = now
    }

    /// Adds the new and the edited entries to the update.
    func addChanges(since known: [EntryFingerprint], to update: inout FeedUpdate) {
        let matches = matches(among: known)
        var usedKeys = Set(known.map(\.key))
        var currentKeys: Set<String> = []
        for (index, var fingerprint) in fingerprints.enumerated() {
            fingerprint.key = matches[index]?.key ?? newKey(for: fingerprint, usedKeys: &usedKeys)
            currentKeys.insert(fingerprint.key)
            if fingerprint != matches[index] {
                update.entries.append(
                    Entry(fingerprint: fingerprint, story: story(of: entries[index], key: fingerprint.key)))
            }
        }
        update.currentKeys = currentKeys
    }

    /// An entry that an earlier import stored is known by its key, since a fetch may have changed its fingerprint.
    func matchesForImport(among known: [EntryFingerprint]) -> [Match] {
        let knownKeys = Set(known.map(\.key))
        let ownKeys = fingerprints.map { $0.hash(in: feed).entryKey }
        let importedKeys = knownKeys.intersection(ownKeys)
        let matches = matches(among: known.filter { !importedKeys.contains($0.key) })
        return fingerprints.indices.map { index in
            var fingerprint = fingerprints[index]
            fingerprint.key =
                importedKeys.contains(ownKeys[index]) ? ownKeys[index] : matches[index]?.key ?? ownKeys[index]
            let entry = Entry(fingerprint: fingerprint, story: story(of: entries[index], key: fingerprint.key))
            return Match(position: positions[index], entry: entry, isNew: !knownKeys.contains(fingerprint.key))
        }
    }

    /// For each entry, the stored entry that it matches. The surest signs are tried first, on all entries.
    private func matches(among known: [EntryFingerprint]) -> [EntryFingerprint?] {
        guard !known.isEmpty else { return fingerprints.map { _ in nil } }
        let guids = Self.unique(fingerprints.compactMap(\.guid))
        let links = Self.unique(fingerprints.compactMap(\.link))
        let signs: [(EntryFingerprint) -> [String?]?] = [
            { [$0.guid, $0.link, $0.title, $0.statedTime.map(String.init)] },
            // A guid alone is not enough, since some sites give each new entry the same one.
            { guids.contains($0.guid ?? "") ? [$0.guid, $0.link ?? $0.statedTime.map(String.init)] : nil },
            { guids.contains($0.guid ?? "") ? [$0.guid, $0.title] : nil },
            {
                guids.contains($0.guid ?? "") && $0.statedTime != nil ? [$0.guid, $0.statedTime.map(String.init)] : nil
            },
            // With a new guid, a new date and a new text, it is another entry under the same title.
            { [$0.link, $0.title, $0.contentHash] },
            { [$0.link, $0.title, $0.guid == nil ? nil : $0.statedTime.map(String.init)] },
            { !guids.contains($0.guid ?? "") && links.contains($0.link ?? "") ? [$0.link] : nil },
            // A site that has moved has new links and new guids.
            { $0.statedTime == nil ? nil : [$0.title, $0.statedTime.map(String.init)] },
        ]

        var matches = [EntryFingerprint?](repeating: nil, count: fingerprints.count)
        var unmatched = known
        for sign in signs where !unmatched.isEmpty && matches.contains(nil) {
            var candidates = Dictionary(grouping: unmatched.reversed(), by: sign)
            candidates[nil] = nil
            for index in fingerprints.indices where matches[index] == nil {
                matches[index] = candidates[sign(fingerprints[index])]?.popLast()
            }
            let matchedKeys = Set(matches.compactMap { $0?.key })
            unmatched.removeAll { matchedKeys.contains($0.key) }
        }
        return matches
    }

    private static func unique(_ values: [String]) -> Set<String> {
        Set(Dictionary(grouping: values) { $0 }.filter { $0.value.count == 1 }.keys)
    }

    /// A key is the same on every machine.
    private func newKey(for fingerprint: EntryFingerprint, usedKeys: inout Set<String>) -> String {
        var hash = fingerprint.hash(in: feed)
        while !usedKeys.insert(hash.entryKey).inserted {
            hash.add([1])
        }
        return hash.entryKey
    }

    /// An entry with no date, or one in the future, gets the time at which it was first seen.
    private func story(of entry: ParsedEntry, key: String) -> Story {
        var story = entry.story(id: StoryID(service: .web, key: key))
        story.author = entry.author == publisher ? nil : entry.author
        story.publisher = publisher

        story.time = entry.time.flatMap { $0 > now + Self.clockTolerance ? nil : $0 } ?? now
        return story
    }
}

extension EntryFingerprint {

    fileprivate init(_ entry: ParsedEntry, publisher: String?) {
        self.init()
        guid = entry.guid
        link = entry.url?.linkHash
        title = entry.title
        statedTime = entry.time
        let media = entry.media.map { $0.url + $0.summary }
        contentHash = StableHash(of: link, entry.author, publisher, entry.text?.html, media, entry.commentsURL).text
    }
}
