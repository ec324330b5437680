import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

extension ServiceID {
    package static let web: ServiceID = ServiceID("web")
}

extension ServiceDescription {
    /// RSS, Atom and JSON feeds.
    package static var webFeeds: ServiceDescription {
        var service = ServiceDescription(id: .web, address: nil, feedKinds: [.web] + FeedKind.addresses) { context in
            ServiceSources(feeds: WebFeedSource(context: context))
        }
        service.options = [.subscribe, .webInterval]
        service.defaultTabs = { options in options[all: .subscribe].isEmpty ? [] : [Feed(.web)] }
        service.suggestedFeeds = { options in
            Subscription.all(in: options).flatMap(\.groups).compactMap(FeedKind.web.feed)
        }
        return service
    }
}

extension FeedKind {
    package static let web: FeedKind = FeedKind(
        service: .web, name: "web", argument: group,
        summary: "All subscriptions, or one group of them", order: .newestFirst, pace: .ownSchedule,
        traits: [.listsEntries],
        wording: webWording,
        libraryList: entries)

    /// An address is a feed's name, so its scheme is the name of its kind.
    fileprivate static let addresses: [FeedKind] = ["https", "http"].map { scheme in
        FeedKind(
            service: .web, name: scheme, argument: Argument("//…"),
            summary: "The RSS, Atom or JSON feed at that address",
            order: .newestFirst, pace: .ownSchedule, traits: [.listsEntries], wording: webWording, libraryList: entries)
    }

    @Sendable private static func entries(of feed: Feed, options: ServiceOptions) -> LibraryList {
        .entries(Set(Subscription.all(shownBy: feed, in: options).map { SourceID(address: $0.name) }))
    }

    private static var group: Argument {
        var argument = Argument("GROUP", isOptional: true, ignoresCase: true)
        argument.summary = { $0.map { "Your subscriptions in the group " + $0 } ?? "All your subscriptions" }
        return argument
    }

    private static var webWording: Wording {
        var wording = Wording(outage: "The feed cannot be read")
        wording.empty = { _ in ["There are no entries here yet."] }
        return wording
    }
}

extension Feed {
    package init?(address: String) {
        guard let kind = FeedKind.addresses.first(where: { address.lowercased().hasPrefix($0.name + ":") }) else {
            return nil
        }
        self.init(kind, argument: String(address.dropFirst(kind.name.count + 1)))
    }

}

extension ServiceOption {
    package static let subscribe: ServiceOption = {
        var option = ServiceOption(
            name: "subscribe", placeholder: "URL",
            summary: "A feed for the web tab, and after it any groups and \"~A title\""
        ) { line throws(UsageError) in
            guard Subscription.startsWithAddress(line) else {
                throw UsageError(
                    expected: "an address that starts with http:// or https://", found: line.maskingSecrets)
            }
            return line
        }
        option.isRepeatable = true
        option.example = "https://blog.example/feed.xml tech \"~A blog\""
        option.demoValues = [
            "tides": "Outdoors", "harbourradio": "Outdoors", "workbench": "Making", "oldforge": "Making",
            "smallweb": "Web",
        ].sorted(by: >).map { "https://\($0).example/feed.xml \($1)" }
        return option
    }()

    static let webInterval: ServiceOption = ServiceOption(
        name: "web-interval", placeholder: "MINUTES", summary: "Between polls of a subscription, at least",
        defaultValue: "30"
    ) { text throws(UsageError) in
        let number = text.prefix { $0.isNumber || $0 == "." }
        let isInMinutes = ["", "m", "min", "minute", "minutes"].contains(text[number.endIndex...].trimmed.lowercased())
        guard isInMinutes, let minutes = Double(number), minutes > 0, minutes <= 100_000 else {
            throw UsageError(expected: "a number of minutes above 0", found: text)
        }
        return String(number)
    }
}

extension ServiceOptions {
    package var webInterval: Seconds { max(1, (self[.webInterval].flatMap(Double.init) ?? 0) * .minute) }
}
