import Foundation
import Testing

@testable import TestSupport

/// Moving in from files that newsboat wrote.
struct NewsboatImportTests {
    static let fixture = Project.root.appending(path: "Tests/EndToEndTests/Fixtures/newsboat").path
    static let unread = ["Fog signals", "A sharp plane"]
    let app: Installation

    init() throws {
        app = try Installation()
    }

    func serveFeeds() {
        for name in ["tides", "bench"] {
            app.site.publish(
                "http://\(name).example/feed",
                FileManager.default.contents(atPath: "\(Self.fixture)/\(name).xml") ?? Data())
        }
    }

    func records(_ output: String) -> [[String: Any]] {
        output.split(separator: "\n").compactMap {
            try? JSONSerialization.jsonObject(with: Data($0.utf8)) as? [String: Any]
        }
    }

    func titles(_ feed: String, _ flag: String = "--json") async throws -> [String] {
        records(try await app.newsbell("list", feed, "--json", flag).output).compactMap { $0["title"] as? String }
    }

    @Test func theWholeFolderComesWithoutTheNetworkAndASecondImportChangesNothing() async throws {
        let first = try await app.newsbell("import", Self.fixture)
        #expect(
            first.output == """
                Added 2 subscriptions; 0 already there, 1 skipped
                Added 7 entries, of which 5 read; 0 already there
                Saved 1 flagged entry

                """)
        #expect(first.errors == "newsbell: skipped line 4: query: lines are never run\n")
        #expect(app.site.requests().isEmpty)
        let feeds = records(try await app.newsbell("subscriptions", "--json").output)
        #expect(feeds.map { $0["groups"] as? [String] } == [["sea", "long reads"], ["wood"]])
        #expect(feeds.map { $0["unread"] as? Int } == [1, 1])
        let saved = try #require(records(try await app.newsbell("list", "saved", "--json").output).first)
        #expect(saved["text"] as? String == "Use a brick.")

        serveFeeds()
        #expect(try await titles("web") == ["Only a title", "Spring & neap", "No guid"] + Self.unread + ["Glue"])
        #expect(try await titles("web", "--unread") == Self.unread)
        #expect(try await app.newsbell("status").output == "")
        let second = try await app.newsbell("import", Self.fixture)
        #expect(
            second.output == """
                Added 0 subscriptions; 2 already there, 1 skipped
                Added 0 entries, of which 0 read; 7 already there
                Saved 0 flagged entries

                """)
    }

    @Test func anImportPutsBackNoMarkThatWasTakenOff() async throws {
        serveFeeds()
        _ = try await app.newsbell("import", Self.fixture)
        let entries = records(try await app.newsbell("list", "web", "--json").output)
        for (title, mark) in [("A sharp plane", "unsaved"), ("Glue", "unread")] {
            let id = try #require(entries.first { $0["title"] as? String == title }?["id"] as? String)
            #expect(try await app.newsbell("mark", id, mark).status == 0)
        }
        _ = try await app.newsbell("import", Self.fixture)
        _ = try await app.newsbell("import", Self.fixture + "/read.txt")
        #expect(try await titles("saved") == [])
        #expect(try await titles("web", "--unread") == Self.unread + ["Glue"])
    }

    @Test(arguments: [
        ["cache.db", "urls"], ["urls", "read.txt"], ["urls", "", "read.txt"], ["urls", "", "cache.db"],
    ])
    func theFilesMayComeOneByOneAndAFetchBetweenThem(steps: [String]) async throws {
        serveFeeds()
        for step in steps {
            let result =
                step.isEmpty
                ? try await app.newsbell("list", "web") : try await app.newsbell("import", Self.fixture + "/" + step)
            #expect(result.status == 0, "\(result.errors)")
        }
        #expect(try await titles("web", "--unread") == Self.unread)
        #expect(try await titles("web").count { $0 != "Deleted" } == 6)
        #expect(try await titles("web:wood") == ["A sharp plane", "Glue"])
    }

    @Test(arguments: [
        "Notes for Friday\nhttps://a.example/feed\nBuy glue\nMend the plane",
        "<html><a href='https://a.example/feed'>x</a>",
        "<rss><channel><link>https://a.example/</link></channel></rss>", "SQLite format 3\0 but no database", "",
        #"{"feeds": ["https://a.example/feed"]}"#,
    ])
    func aFileOfAnotherKindIsRefusedAndNothingIsAdded(text: String) async throws {
        let result = try await app.newsbell("import", Self.fixture + "/urls", app.home.write("other", text))
        #expect(result.status == 1)
        #expect(result.errors.hasPrefix("newsbell: cannot import \(app.home["other"]): "))
        #expect(app.home.read(".config/newsbell/config") == "")
    }

    @Test func entriesHaveTheirFeedAndMediaAndAWholeGroupCanBeMarked() async throws {
        serveFeeds()
        _ = try await app.newsbell("import", Self.fixture + "/urls")
        let entries = records(try await app.newsbell("list", "web", "--json").output)
        let episode = try #require(entries.first { $0["title"] as? String == "Fog signals" })
        #expect(episode["feed"] as? String == "http://tides.example/feed")
        #expect(episode["discussion"] is NSNull)
        #expect((episode["media"] as? [String: Any])?["type"] as? String == "audio/mpeg")

        let older = try await app.newsbell("mark", "--feed", "web", "read", "--before", "2026-03-01")
        #expect(older.output == "Marked 1 story of web read\n")
        _ = try await app.newsbell("mark", "--feed", "web:sea", "read")
        #expect(try await titles("web", "--unread") == ["A sharp plane"])
        #expect(try await app.newsbell("mark", "--feed", "web:nosuch", "read").status == 1)
        #expect(try await app.newsbell("mark", "1", "read", "--before", "2026-03-01").status == 2)
    }
}
