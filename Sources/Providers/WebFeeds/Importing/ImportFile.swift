import NewsbellLibrary
import NewsbellMarkup
import NewsbellModel
import NewsbellText

/// A text file that another reader wrote. Its content tells its kind.
package enum ImportFile {
    /// OPML, or newsboat's `urls`.
    case subscriptions(SubscriptionList)
    /// What `newsboat -E` writes, as the keys of `EntryFingerprint.readKey`.
    case readEntries(keys: Set<String>)

    private static let guidSchemes: [String] = ["http://", "https://", "tag:", "urn:", "uuid:", "yt:", "gid:"]
    private static let feedWords: [String] = ["feed", "rss", "atom", "rdf", "xml", "json"]

    /// - Parameters:
    ///   - bytes: The file.
    ///   - name: The file's name. A file named `urls` is never taken for a list of guids.
    ///   - hasSubscriptions: Whether there are feeds that a list of guids could belong to.
    ///   - isKnown: Whether any stored entry has one of these keys.
    package init(_ bytes: [UInt8], name: String, hasSubscriptions: Bool, isKnown: (Set<String>) async -> Bool)
        async throws(UsageError)
    {
        let text = (try? DecodedText(bytes, declared: nil))?.text ?? ""
        let lines = text.split(whereSeparator: \.isNewline).map(\.cleanedLine).filter { !$0.isEmpty }
        if name != "urls", lines.first?.hasPrefix("<") == false, !lines.contains(where: Self.hasSyntaxOfURLsFile) {
            let keys = Set(lines.flatMap(Self.readKeys))
            if await isKnown(keys) || Self.lookLikeGuids(lines, hasSubscriptions: hasSubscriptions) {
                self = .readEntries(keys: keys)
                return
            }
        }
        self = .subscriptions(try SubscriptionList(bytes))
    }

    private static func hasSyntaxOfURLsFile(_ line: String) -> Bool {
        line.hasPrefix("# ") || (line.hasPrefix("http") && line.contains(" \"~"))
    }

    /// Most guids are addresses, so a list of them is told from a list of feeds by the kind of address.
    private static func lookLikeGuids(_ lines: [String], hasSubscriptions: Bool) -> Bool {
        let guids = lines.map(withoutDate).filter(isGuid)
        let addresses = guids.compactMap(WebAddress.init)
        let feedCount = addresses.count { feedWords.contains(where: $0.text.lowercased().contains) }
        guard 2 * (guids.count - feedCount) > lines.count else { return false }
        // A feed has many entries, but a site has few feeds.
        return hasSubscriptions || lines.count >= 10 * max(1, Set(addresses.map(\.host)).count)
    }

    private static func isGuid(_ line: String) -> Bool {
        // Drupal writes a guid as `12 at https://site.example`.
        guard !line.contains(" ") else { return line.first?.isNumber == true && line.contains(" at http") }
        let isIdentifier =
            line.contains(where: \.isNumber) && line.allSatisfy { $0.isLetter || $0.isNumber || "-_./@".contains($0) }
        return isIdentifier || guidSchemes.contains(where: line.hasPrefix)
    }

    /// An entry without a guid is listed by its link, or else by its title.
    private static func readKeys(of line: String) -> [String] {
        var withGuid = EntryFingerprint()
        withGuid.guid = line
        return [withGuid.readKey, withoutDate(line).linkHash].compactMap { $0 }
    }

    /// For an entry without a guid, newsboat appends the date to the link, as in `/postThu, 05 Mar 2026 14:02:00 GMT`.
    private static func withoutDate(_ line: String) -> String {
        let word = line.prefix { $0 != " " }
        let isDated = word.hasSuffix(",") && unixTime(ofFeedDate: String(line[word.endIndex...])) != nil
        return isDated ? String(word.dropLast("Thu,".count)) : line
    }
}
