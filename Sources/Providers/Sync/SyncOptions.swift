import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText
import NewsbellWebFeeds

extension ServiceDescription {
    /// Syncing has settings, but no feeds of its own: the server's subscriptions join `web`.
    package static var sync: ServiceDescription {
        var service = ServiceDescription(id: ServiceID("sync"), address: nil, feedKinds: []) { _ in
            ServiceSources(feeds: nil)
        }
        service.options = [.syncServer, .syncUser, .syncPasswordCommand, .syncFolder]
        service.defaultTabs = { options in options[.syncServer] == nil ? [] : [Feed(.web)] }
        return service
    }
}

extension ServiceOption {
    package static let syncServer: ServiceOption = {
        var option = ServiceOption(
            name: "sync-server", placeholder: "URL",
            summary: "A server with the Google Reader API, such as Miniflux or FreshRSS"
        ) { text throws(UsageError) in
            guard !text.isEmpty else { return nil }
            guard let address = WebAddress(text) else {
                throw UsageError(expected: "an address that starts with https://", found: text.maskingSecrets)
            }
            guard !text.hasSecret, !text.contains("?"), !text.contains("#") else {
                throw UsageError(
                    "the address takes no password and no parameters; set sync-user and sync-password-command")
            }
            guard address.isSecure || PrivateAddress.isNamed(by: text) else {
                throw UsageError("plain http would show the password, so it is for loopback and private addresses only")
            }
            return text
        }
        option.example = "https://rss.example"
        return option
    }()

    package static let syncUser: ServiceOption = text(
        named: "sync-user", "NAME", "Your name for the server's Google Reader API", example: "ada")

    package static let syncPasswordCommand: ServiceOption = text(
        named: "sync-password-command", "COMMAND", "Prints the password for that API", example: "pass show miniflux")

    package static let syncFolder: ServiceOption = {
        var option = ServiceOption(
            name: "sync-folder", placeholder: "FOLDER",
            summary: "A folder that Syncthing or the like carries between machines"
        ) { text throws(UsageError) in
            guard text.isEmpty || text.hasPrefix("/") || text.hasPrefix("~/") else {
                throw UsageError(expected: "a path that starts with / or ~/", found: text)
            }
            return text.nonEmpty
        }
        option.example = "~/Sync/newsbell"
        return option
    }()

    private static func text(named name: String, _ placeholder: String, _ summary: String, example: String)
        -> ServiceOption
    {
        var option = ServiceOption(name: name, placeholder: placeholder, summary: summary) { $0.nonEmpty }
        option.example = example
        return option
    }
}

/// The settings for one account on a server.
package struct SyncAccount: Equatable, Sendable {
    let server: WebAddress
    let user: String?
    package let passwordCommand: String?

    /// Nil unless a server is set.
    package init?(_ options: ServiceOptions) {
        guard let server = options[.syncServer].flatMap(WebAddress.init) else { return nil }
        self.server = server
        user = options[.syncUser]
        passwordCommand = options[.syncPasswordCommand]
    }

    /// Names the account in the library and in the sync folder.
    var hash: String { StableHash(of: server.identity, user).text }
}

extension ServiceOptions {
    /// A round that finds nothing costs three small requests, so it can come far more often than a feed's poll.
    var syncInterval: Seconds { min(.minute, webInterval) }
}
