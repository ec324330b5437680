import FoundationEssentials
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellSettings
import NewsbellText
import NewsbellWebFeeds

/// Takes in another reader's subscriptions, and from newsboat also its entries, read state and flags.
struct ImportCommand: Sendable {
    /// What the named files hold. All are read before anything is added, so that one wrong file adds nothing.
    private struct Contents {
        var lists: [SubscriptionList] = []
        var caches: [NewsboatCache] = []
        var readKeys: Set<String> = []
    }

    private static let textLimit: Int = 64 << 20
    private static let mostSkipsShown: Int = 100

    let dependencies: Dependencies

    private var library: Library { dependencies.library }
    private var subscriptions: [Subscription] { Subscription.local(in: dependencies.configuration.feeds.options) }

    func run() async -> Bool {
        var contents = Contents()
        for operand in dependencies.invocation.operands {
            var path = operand
            do throws(UsageError) {
                for file in try files(namedBy: operand) {
                    path = file
                    try await read(file, into: &contents)
                }
            } catch {
                Console.complain("cannot import \(path): \(error.message)")
                return false
            }
        }
        guard let subscriptions = subscribe(from: contents) else { return false }
        do throws(Failure) {
            for cache in contents.caches {
                try await importEntries(from: cache, subscriptions: subscriptions)
            }
            try await importReadKeys(contents.readKeys)
        } catch {
            Console.showProgress(nil)
            Console.complain("not everything was imported: \(error.sentence); importing again adds the rest")
            return false
        }
        return true
    }

    /// A folder stands for the newsboat files in it. With the XDG folders, `urls` and `cache.db` are in different ones.
    private func files(namedBy operand: String) throws(UsageError) -> [String] {
        let path = ShellWords.expandingHome(in: operand, environment: dependencies.environment)
        var isFolder = false
        guard FileManager.default.fileExists(atPath: path, isDirectory: &isFolder), isFolder else { return [path] }
        let paths = UserPaths(environment: dependencies.environment, invocation: dependencies.invocation)
        let standardFolders = paths.folders(ofProgram: "newsboat")
        let isStandard = standardFolders.contains {
            URL(filePath: $0).standardized.path == URL(filePath: path).standardized.path
        }
        let candidates = (isStandard ? standardFolders : [path]).flatMap { [$0 + "/urls", $0 + "/cache.db"] }
        let files = candidates.filter(FileManager.default.fileExists)
        guard !files.isEmpty else { throw UsageError("it is a folder without newsboat's urls or cache.db") }
        return files
    }

    /// The path `-` means standard input.
    private func read(_ path: String, into contents: inout Contents) async throws(UsageError) {
        let descriptor = path == "-" ? STDIN_FILENO : open(path, O_RDONLY)
        guard descriptor >= 0 else { throw UsageError(Descriptor.lastError) }
        defer { close(descriptor) }
        var start = NewsboatCache.signature
        if pread(descriptor, &start, start.count, 0) == start.count, start == NewsboatCache.signature, path != "-" {
            do {
                return contents.caches.append(try NewsboatCache(path: path))
            } catch {
                throw UsageError(error.sentence)
            }
        }
        guard let bytes = Descriptor.readToEnd(descriptor, limit: Self.textLimit) else {
            throw UsageError(Descriptor.lastError)
        }
        guard bytes.count <= Self.textLimit else { throw UsageError("it is over \(Self.textLimit >> 20) MiB") }
        let file = try await ImportFile(
            bytes, name: URL(filePath: path).lastPathComponent,
            hasSubscriptions: !subscriptions.isEmpty || !contents.lists.isEmpty || !contents.caches.isEmpty
        ) { keys in
            library.exists ? await library.hasEntry(withReadKeyAmong: keys) : false
        }
        switch file {
        case .subscriptions(let list): contents.lists.append(list)
        case .readEntries(let keys): contents.readKeys.formUnion(keys)
        }
    }

    /// Returns all subscriptions afterwards, or nil if the settings file could not be written.
    private func subscribe(from contents: Contents) -> [Subscription]? {
        let known = Set(subscriptions.map(\.name))
        let skipped = contents.lists.flatMap(\.skipped)
        var feeds = contents.lists.flatMap(\.subscriptions).merged
        // newsboat's cache keeps removed feeds, so its feeds are used only if no list was given and most are unknown.
        let cached = contents.caches.flatMap(\.feeds).compactMap { Subscription(url: $0.address) }.merged
        if contents.lists.isEmpty, 2 * cached.count(where: { known.contains($0.name) }) < cached.count {
            feeds = cached
        }
        skipped.prefix(Self.mostSkipsShown).forEach { Console.complain("skipped \($0)") }
        guard !feeds.isEmpty else { return subscriptions }
        guard dependencies.saveSubscriptions({ $0.subscribe(to: feeds) }) else { return nil }
        let newCount = feeds.count { !known.contains($0.name) }
        Console.print(
            "Added \(newCount.counting("subscription")); \(feeds.count - newCount) already there, \(skipped.count) skipped"
        )
        return (feeds + subscriptions).merged
    }

    private func importEntries(from cache: NewsboatCache, subscriptions: [Subscription]) async throws(Failure) {
        var job = NewsboatImport(cache: cache, subscriptions: subscriptions, context: dependencies.services.context)
        let tally = try await job.run { Console.showProgress("importing \($0) of \($1) entries") }
        Console.showProgress(nil)
        for (feed, count) in tally.skipped.sorted(by: <).prefix(Self.mostSkipsShown) {
            Console.complain(
                "skipped \(Self.entries(count)) of \(feed.maskingSecrets.limited(to: 100)): not an http(s) address")
        }
        let subscribed = Set(subscriptions.map(\.name))
        let others = cache.feeds.compactMap { Subscription(url: $0.address)?.name }.filter { !subscribed.contains($0) }
        for feed in others.prefix(Self.mostSkipsShown) {
            Console.complain("\(feed) is in the cache but not subscribed; its entries show if you subscribe to it")
        }
        let marked = tally.knownAndMarkedRead > 0 ? ", of which \(tally.knownAndMarkedRead) now read" : ""
        Console.print(
            "Added \(Self.entries(tally.added)), of which \(tally.addedAsRead) read; \(tally.known) already there\(marked)"
        )
        Console.print("Saved \(tally.saved.counting("flagged entry", plural: "flagged entries"))")
    }

    private func importReadKeys(_ keys: Set<String>) async throws(Failure) {
        guard !keys.isEmpty else { return }
        let count = try await library.importReadKeys(keys).get()
        Console.print("Marked \(Self.entries(count)) read; those of feeds that are not fetched yet will be too")
    }

    private static func entries(_ count: Int) -> String {
        count.counting("entry", plural: "entries")
    }
}
