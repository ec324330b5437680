import NewsbellApp
import NewsbellDemo
import NewsbellHackerNewsFeeds
import NewsbellLibrary
import NewsbellModel
import NewsbellNewsAPI
import NewsbellProviderKit
import NewsbellWebFeeds
import Testing

@testable import TestSupport

struct DemoTests {
    @Test(
        arguments: FeedCatalog.installed.plainFeeds.filter { !$0.isLocal } + [
            .named("user:oxbow"), .named("comments:winter"),
            .search("linker"), .source("harbor-ledger"),
        ])
    func everyFeedHasStories(feed: Feed) async {
        let clock = ManualClock()
        let context = ServiceContext(
            transport: DemoTransport(clock: clock), library: Library(),
            clock: clock)
        var configuration = FeedConfiguration(tabs: [feed])
        configuration.options[.newsAPIKey] = "demo"
        configuration.options[.user] = ServiceOption.user.demoValues.first
        configuration.options[all: .subscribe] = ServiceOption.subscribe.demoValues
        let request = PollRequest(feed: feed, urgency: .oneOff, configuration: configuration)
        let poll = await ServiceDirectory(catalog: .installed, context: context).poll(request)
        let entries = feed.kind.libraryList == nil ? [] : await context.library.stories(in: feed, configuration)
        #expect((poll.listing?.ids ?? []) + entries.map(\.id) != [])
    }
}
