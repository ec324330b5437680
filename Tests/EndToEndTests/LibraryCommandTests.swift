import Foundation
import Testing

@testable import NewsbellLibrary
@testable import TestSupport

struct LibraryCommandTests {
    let installation: Installation

    init() throws {
        installation = try Installation()
        installation.site.put(1, ["url": installation.address("/clock")])
        installation.site.publish("/clock", Data(Sample.page.utf8))
    }

    @Test(arguments: [["mark", "1", "saved"], ["read", "1"], ["download", "news", "--limit", "1"], ["forget"]])
    func aCommandThatALockKeepsFromWritingFails(arguments: [String]) async throws {
        #expect(try await installation.newsbell("mark", "2", "read").status == 0)
        let lock = try Database(path: installation.home[".local/share/newsbell/newsbell.db"])
        try lock.run("BEGIN IMMEDIATE")
        let result = try await run([Installation.binary] + arguments, environment: installation.environment)
        try lock.run("COMMIT")
        #expect(result.status == 1)
        #expect(result.errors.contains("database is locked"))
    }

    @Test func readingByIDAndByAddressIsOneRowOfHistory() async throws {
        #expect(try await installation.newsbell("read", "1").status == 0)
        #expect(try await installation.newsbell("read", installation.address("/clock")).status == 0)
        let history = try await installation.newsbell("list", "history").output.split(separator: "\n")
        #expect(history.map { $0.prefix(7) } == ["Story 1"])
    }

    @Test func aListThatIsImportedAgainWithGroupsKeepsOneLineForEachFeed() async throws {
        for group in ["old", "new"] {
            let lines = (1...3000).map { "https://blog\($0).example/feed \(group)\n" }
            #expect(
                try await installation.newsbell("import", installation.home.write("urls", lines.joined())).status == 0)
        }
        let lines = installation.home.read(".config/newsbell/config").split(separator: "\n")
        #expect(lines == (1...3000).map { "subscribe = https://blog\($0).example/feed old new" })
    }

    @Test func aCommandsMarkShowsInARunningReader() async throws {
        try await installation.withPane("--interval 600 --stream off") { pane in
            #expect(await pane.showsEveryStory())
            let result = try await installation.newsbell("mark", "2", "saved")
            #expect(result.status == 0)
            #expect(await pane.shows("· saved"))
        }
    }
}
