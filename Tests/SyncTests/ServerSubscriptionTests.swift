import NewsbellLibrary
import NewsbellModel
import NewsbellSync
import NewsbellWebFeeds
import Testing

@testable import TestSupport

struct ServerSubscriptionTests {
    private func subscription(_ line: String) throws -> Subscription {
        try #require(Subscription(line: line))
    }

    @Test func aNewSubscriptionGoesToTheServerAndItsFurtherGroupsStayHere() async throws {
        let (machine, server) = await ServerTests.synced()
        let bench = try subscription(#"\#(Blogs.bench) Making "Wood & iron" "~The bench""#)
        machine.changeSubscriptions { $0.add(bench) }
        #expect(machine.subscriptions.map(\.isOnServer) == [true, false])
        await machine.syncServer(.changes)
        #expect(server.feeds.last.map { [$0.url, $0.title, $0.folder] } == [Blogs.bench, "The bench", "Making"])
        #expect(machine.subscriptions.last?.line == bench.line)
        #expect(machine.subscriptions.map(\.isOnServer) == [true, true])
    }

    @Test(arguments: [
        "https://paid.example/feed?token=abc", "https://ada:pw@paid.example/feed", "http://127.0.0.1:81/feed",
    ])
    func aPrivateFeedStaysLocal(url: String) async throws {
        let (machine, server) = await ServerTests.synced()
        let feed = try subscription(url)
        machine.changeSubscriptions { $0.add(feed) }
        await machine.syncServer()
        #expect(machine.configuration.options[all: .subscribe] == [url])
        #expect(server.feeds.count == 1)
    }

    @Test func aSecretInTheServersAddressOfAFeedIsNotStored() async {
        let server = FakeReaderServer()
        server.subscribe("https://paid.example/feed?token=opensesame")
        let machine = Machine(server: server)
        await machine.syncServer()
        #expect(machine.subscriptions.map(\.isOnServer) == [true])
        #expect(!machine.home.read("library/newsbell.db").contains("opensesame"))
    }

    @Test func editsGoBothWays() async throws {
        let (machine, server) = await ServerTests.synced()
        let edited = try subscription(#"\#(Blogs.tides) Sea "~Tides""#)
        machine.changeSubscriptions { $0.replace(Subscription.all(in: $0)[0], with: edited) }
        await machine.syncServer(.changes)
        #expect(server.feeds.map { [$0.title, $0.folder] } == [["Tides", "Sea"]])
        #expect(machine.configuration.options[all: .subscribe].isEmpty)

        server.state.withLock {
            $0.contents.feeds[1] = .init(url: "https://moved.example/feed", title: "Ebb", folder: "Coast")
        }
        await machine.syncServer()
        #expect(machine.subscriptions.map(\.line) == [#"https://moved.example/feed Coast "~Ebb""#])
        #expect(await machine.entries.map(\.publisher) == Array(repeating: "Ebb", count: 5))
    }

    @Test func unsubscribingRemovesTheTwinKeepsTheSavesAndCanBeUndone() async throws {
        let (machine, server) = await ServerTests.synced()
        machine.configuration.options[all: .subscribe] = ["http://tides.example/feed/ Sea"]
        try await machine.set(.saved, true, "Post 1")
        await machine.syncServer()
        let (feed, earlier) = (machine.subscriptions[0], machine.configuration.options)
        machine.changeSubscriptions { $0.remove(feed) }
        await machine.syncServer(.changes)
        #expect(server.feeds.isEmpty)
        #expect(machine.subscriptions.isEmpty)
        #expect(await machine.saved == ["Post 1"])

        machine.changeSubscriptions { $0.restore(feed, from: earlier) }
        await machine.syncServer(.changes)
        server.crawl(1...5)
        await machine.syncServer()
        #expect(machine.subscriptions == [feed])
        #expect(await machine.titles.count == 5)
        #expect(server.starred == ["Post 1"])
    }

    @Test(arguments: [Blogs.bench, "https://redirecting.example/feed"])
    func aSubscriptionIsMadeOnceAndShowsOnce(url: String) async throws {
        let (machine, server) = await ServerTests.synced()
        let feed = try subscription(url)
        machine.changeSubscriptions { $0.add(feed) }
        server.state.withLock { $0.losesReply = { $0 == "subscription/edit" && url == Blogs.bench } }
        await machine.syncServer(.changes)
        await machine.restart()
        await machine.syncServer()
        #expect(server.takeLog().count { $0 == "subscription/edit" } == 1)
        #expect(Set(machine.subscriptions.filter(\.isOnServer).map(\.name)) == [Blogs.tides, url])
        #expect(machine.subscriptions.count == 2)
    }

    @Test func aRefusedFeedIsPolledHereAndAskedForAgainLater() async throws {
        let (machine, server) = await ServerTests.synced()
        let feed = try subscription("https://broken.example/feed")
        machine.changeSubscriptions { $0.add(feed) }
        var requestCounts: [Int] = []
        for minutes in [0.0, 10, 6] {
            machine.clock.jump(by: minutes * 60)
            #expect(await machine.syncServer().failure == nil)
            requestCounts.append(server.takeLog().count { $0 == "subscription/edit" })
        }
        #expect(requestCounts == [1, 0, 1])
        #expect(machine.subscriptions.map(\.isOnServer) == [true, false])
    }

    @Test(arguments: [
        "http://rss.example", "https://ada:pw@rss.example", "https://rss.example/?token=a", "rss.example",
    ])
    func anAddressThatWouldShowASecretIsRefused(address: String) throws {
        #expect(throws: UsageError.self) { try ServiceOption.syncServer.read(address) }
        #expect(try ServiceOption.syncServer.read("http://127.0.0.1:8080") != nil)
    }

    @Test func aGroupIsSentAsTheServerSpellsIt() async throws {
        let (machine, server) = await ServerTests.synced()
        let folder = try #require(server.feeds.first?.folder)
        let added = try subscription(Blogs.bench + " " + folder.uppercased())
        machine.changeSubscriptions { $0.add(added) }
        await machine.syncServer(.changes)
        #expect(server.feeds.map(\.folder) == [folder, folder])
        #expect(machine.configuration.options[all: .subscribe].isEmpty)
    }
}
