import Foundation
import NewsbellModel
import NewsbellPlatform
import NewsbellWebFeeds
import Testing

@testable import NewsbellLibrary
@testable import TestSupport

/// What the library keeps of web feeds' entries, and for how long.
struct EntryTests {
    typealias Post = Blogs.Post

    let blogs = Blogs(Blogs.tides + " sea", Blogs.bench)
    var library: Library { blogs.library }
    var now: Timestamp { blogs.clock.now.wallTime }

    func entry(_ title: String) async throws -> Story {
        try #require(await blogs.stories().first { $0.title == title })
    }

    func markRead(_ titles: String...) async throws {
        for title in titles {
            library.mark(.read(try await entry(title).identity, comments: 0, at: now))
        }
        await library.flush()
    }

    @Test func aReadEntryStaysReadWhileItsFeedHasIt() async throws {
        await blogs.load([.numbered(2), .numbered(1)])
        try await markRead("Post 1")
        blogs.clock.jump(by: 1000 * .day)
        await library.prune(blogs.configuration)
        await blogs.poll()
        #expect(await blogs.titles() == ["Post 2", "Post 1"])
        #expect(await blogs.readTitles() == ["Post 1"])
    }

    @Test func unreadEntriesOutliveTheirFeedWhateverTheirNumberAndAge() async {
        await blogs.load((1...1200).map { .numbered($0) })
        await blogs.load([.numbered(1201)])
        blogs.clock.jump(by: 1000 * .day)
        await library.prune(blogs.configuration)
        #expect(await blogs.titles() == (1...1201).reversed().map { "Post \($0)" })
    }

    @Test(arguments: [(729.0, 5), (731, 2)])
    func readHiddenAndMutedEntriesGoTwoYearsAfterLeaving(days: Double, remaining: Int) async throws {
        await blogs.load((1...5).map { .numbered($0) })
        try await markRead("Post 1", "Post 5")
        let hidden = try await entry("Post 2")
        library.mark(.hidden(hidden.identity, at: now))
        await blogs.load([.numbered(5)])
        blogs.clock.jump(by: days * .day)
        var muting = blogs.configuration
        muting.mutes = rules("\"post 3\"")
        await library.prune(muting)
        #expect(try Database(path: blogs.folder.libraryFile).integer("SELECT count(*) FROM items") == remaining)

        await blogs.load((1...5).map { .numbered($0) })
        #expect(await blogs.readTitles() == ["Post 5", "Post 1"], "The marks outlive the entries")
        #expect(await !blogs.titles().contains("Post 2"))
    }

    @Test(arguments: [(179.0, ["Post 1"]), (181.0, [String]())])
    func entriesGoHalfAYearAfterTheirSubscription(days: Double, titles: [String]) async {
        await blogs.load([.numbered(1)])
        await library.prune(blogs.configuration)
        blogs.clock.jump(by: days * .day)
        await library.prune()
        #expect(await blogs.titles() == titles)
    }

    @Test func entriesThatShareALinkWithinTheirFeedsAllShowWithTheirOwnMarks() async throws {
        func show(_ name: String, _ numbers: Int...) -> [Post] {
            numbers.map {
                Post(
                    title: "\(name) \($0)", guid: name + "\($0)", link: "https://network.example/",
                    date: "2026-03-0\($0)")
            }
        }
        blogs.publish(Blogs.bench, show("Plums", 4, 3))
        await blogs.load(show("Apples", 2, 1))
        try await markRead("Apples 1")
        library.mark(.hidden(try await entry("Plums 4").identity, at: now))
        await blogs.load(show("Apples", 5, 2, 1))
        #expect(await blogs.titles() == ["Apples 5", "Plums 3", "Apples 2", "Apples 1"])
        #expect(await blogs.readTitles() == ["Apples 1"])
    }

    @Test func anArticleThatTwoFeedsCarryShowsOnceAndIsReadInBoth() async throws {
        let bench = try #require(Feed(address: Blogs.bench))
        await blogs.load([Post(title: "First", link: "https://tides.example/1")])
        await blogs.load([Post(title: "Copy", link: "http://www.tides.example/1/?utm_source=feed")], into: Blogs.bench)
        #expect(await blogs.titles() == ["First"])
        #expect(await blogs.titles(in: bench) == ["Copy"])
        try await markRead("First")
        #expect(await blogs.readTitles(in: bench) == ["Copy"])
    }

    @Test func aLinkIsReadEverywhereButHiddenOnlyWhereThereIsNoDiscussion() async throws {
        var story = Story.item(1)
        story.url = Post.numbered(1).link
        library.mark(.read(story.identity, comments: 0, at: now))
        await blogs.load([.numbered(1)])
        let entry = try await entry("Post 1")
        #expect(await library.state(of: entry).isRead)

        library.mark(.unread(entry.identity), .hidden(entry.identity, at: now))
        #expect(await library.state(of: story) == StoryState())
        var article = Story(id: .article("a"), title: "The same")
        article.url = story.url
        #expect(await library.state(of: article).isHidden)
    }

    @Test func entriesThatDamageHasCostAreFetchedAgain() async throws {
        blogs.site.fault = { $0.headers["If-None-Match"] == nil ? nil : .init(status: 304) }
        blogs.publish(Blogs.tides, (1...300).map { .numbered($0) }, headers: ["ETag": "a"])
        await blogs.poll()
        try await markRead("Post 7")
        try blogs.folder.overwriteLeaf(of: "items")

        let repaired = blogs.folder.reopened
        #expect((1..<300).contains(await repaired.titles(in: Feed(.web), blogs.configuration).count))
        await blogs.poll(by: blogs.otherProcess)
        #expect(await blogs.titles().count == 300)
        #expect(await blogs.readTitles() == ["Post 7"])
    }

    @Test func aFetchThatBeganBeforeARepairDoesNotBringItsValidatorsBack() async throws {
        blogs.publish(Blogs.tides, (1...300).map { .numbered($0) }, headers: ["ETag": "a"])
        await blogs.poll()
        let update = FeedUpdate(address: Blogs.tides, record: try #require(await library.feedRecords()[Blogs.tides]))
        try blogs.folder.overwriteLeaf(of: "items")
        _ = await blogs.folder.reopened.titles(in: Feed(.web), blogs.configuration)
        #expect(await library.store(update) == nil)
        #expect(await library.feedRecords()[Blogs.tides]?.etag == nil)
    }

    @Test func aFeedThatWasStoredOnlyInPartIsFetchedWhole() async {
        blogs.publish(Blogs.tides, (1...1200).map { .numbered($0) }, headers: ["ETag": "a"])
        await library.flush()
        let path = blogs.folder.libraryFile
        let hook = DiskHook(blogs.folder) { _ in
            (try? FileManager.default.attributesOfItem(atPath: path)[.size] as? Int) ?? 0 > 700_000 ? ENOSPC : nil
        }
        #expect(await blogs.poll().problems.contains { $0.sentence.contains("cannot be stored") })
        hook.remove()
        #expect((1..<1200).contains(await blogs.titles().count))
        await blogs.poll()
        #expect(blogs.site.requests("tides").last?.headers["If-None-Match"] == nil)
        #expect(await blogs.titles().count == 1200)
    }

    @Test func aLockedLibraryIsNamedAndNothingIsFetchedInVain() async throws {
        await library.flush()
        let lock = try Database(path: blogs.folder.libraryFile)
        try lock.run("BEGIN IMMEDIATE")
        #expect(await blogs.poll().failure?.sentence == "The feeds cannot be stored: database is locked")
        #expect(blogs.site.requests().isEmpty)
    }
}
