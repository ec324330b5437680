import NewsbellModel
import NewsbellSync
import NewsbellWebFeeds

extension Dependencies {
    /// Nil unless a server is set. Each value logs in anew.
    var serverSync: ServerSync? {
        guard !invocation.isDemo, let account = SyncAccount(configuration.feeds.options) else { return nil }
        return ServerSync(account: account, context: services.context) { passwords.result(of: $0) }
    }

    /// Nil unless a folder is set.
    var folderSync: FolderSync? {
        invocation.isDemo
            ? nil : FolderSync(options: configuration.feeds.options, home: environment["HOME"], library: library)
    }

    /// Whether the feed that a command names may have entries from the server.
    var showsServerFeeds: Bool {
        let feed = configuration.firstFeed
        return feed.kind === FeedKind.web
            || configuration.feeds.options.serverFeeds.contains { $0.address == feed.name }
    }

}
