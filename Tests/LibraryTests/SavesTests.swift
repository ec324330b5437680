import Foundation
import NewsbellArticles
import NewsbellModel
import NewsbellPlatform
import NewsbellWebFeeds
import Testing

@testable import NewsbellLibrary
@testable import TestSupport

struct SavesTests {
    static let first = Blogs.Post(
        title: "One", guid: "1", link: "https://tides.example/1", date: "2026-03-01", text: "As saved")
    static let edited = Blogs.Post(
        title: "One!", guid: "1", link: "https://tides.example/new", date: "2026-03-01", text: "Edited")

    let blogs = Blogs(Blogs.tides)
    var library: Library { blogs.library }

    /// Saves the feed's one entry, with a copy of its page.
    func saveEntry() async throws -> Story {
        await blogs.load([Self.first])
        let entry = try #require(await blogs.stories().first)
        library.mark(.saved(entry, at: 1))
        #expect(
            await library.keepCopies(of: entry, article: Sample.pageState?.article, discussion: nil, isComplete: true))
        return entry
    }

    @Test func anEditShowsInListsAndLeavesTheSaveAlone() async throws {
        let entry = try await saveEntry()
        await blogs.load([Self.edited])
        let reader = await blogs.reader(tabs: [Feed(.web), .saved])
        await reader.wait(10)
        #expect(reader.screen.contains("One!"))
        await reader.press(.right)
        #expect(!reader.screen.contains("One!"))

        let saved = try #require(await library.stories(in: .saved).first)
        #expect(saved.title == "One")
        #expect(saved.url == "https://tides.example/1")
        #expect(await library.text(of: entry.id)?.html.hasSuffix("As saved") == true)
        let editedLink = try #require(await blogs.stories().first?.pageLink)
        #expect(await library.article(at: editedLink)?.article.title == "The clock")
    }

    @Test func anEntryThatIsOnlyReadShowsItsNewText() async throws {
        await blogs.load([Self.first])
        let entry = try #require(await blogs.stories().first)
        library.mark(entry.reading(at: 1))
        await blogs.load([Self.edited])
        #expect(await library.text(of: entry.id)?.html.hasSuffix("Edited") == true)
        #expect(await library.search("edited") == [entry.id.key])
        #expect(await blogs.readTitles() == ["One!"])
    }

    @Test(arguments: ["U", "s"]) func undoingAnUnsaveBringsTheCopiesBack(key: String) async throws {
        let entry = try await saveEntry()
        await blogs.load([Self.edited])
        let link = try #require(entry.pageLink)
        let reader = await blogs.reader(tabs: [.saved])
        await reader.press("s")
        await reader.wait(10)
        #expect(await library.article(at: link) == nil)
        await reader.type(key)
        #expect(await library.article(at: link)?.isSavedCopy == true)
        #expect(await library.text(of: entry.id)?.html.hasSuffix("As saved") == true)
        #expect(await library.state(of: entry).savedAt == 1)
    }

    @Test(arguments: [(29.0, true), (31, false)]) func anUnsavedCopyIsKeptForThirtyDays(days: Double, isKept: Bool)
        async throws
    {
        let entry = try await saveEntry()
        library.mark(.unsaved(entry))
        await library.flush()
        blogs.clock.jump(by: days * .day)
        await library.prune(blogs.configuration)
        library.mark(.saved(entry, at: 2))
        #expect(await (library.article(at: try #require(entry.pageLink)) != nil) == isKept)
    }

    @Test func aNewSaveOfAnEditedEntryIsANewCopy() async throws {
        let entry = try await saveEntry()
        library.mark(.unsaved(entry))
        await blogs.load([Self.edited])
        library.mark(.saved(try #require(await blogs.stories().first), at: 2))
        #expect(await library.titles(in: .saved) == ["One!"])
        #expect(await library.text(of: entry.id)?.html.hasSuffix("Edited") == true)
    }

    @Test func aSaveThatIsMadeUnderALockKeepsItsText() async throws {
        await blogs.load([Self.first])
        let entry = try #require(await blogs.stories().first)
        let lock = try Database(path: blogs.folder.libraryFile)
        try lock.run("BEGIN EXCLUSIVE")
        library.mark(.saved(entry, at: 1))
        await library.perform { _ in }
        try lock.run("COMMIT")
        await library.flush()
        await blogs.load([Self.edited])
        #expect(await library.text(of: entry.id)?.html.hasSuffix("As saved") == true)
    }

    @Test func aSaveOutlastsItsFeedAndEveryLifetime() async throws {
        let entry = try await saveEntry()
        library.mark(entry.reading(at: blogs.clock.now.wallTime))
        await blogs.load([])
        blogs.clock.jump(by: 3000 * .day)
        await library.prune()
        #expect(await library.titles(in: .saved) == ["One"])
        #expect(await library.search("as saved") == [entry.id.key])
    }

    @Test func savesArePagedLatestFirst() async {
        library.mark((1...700).map { .saved(.item($0), at: Double($0 / 2)) })
        #expect(await library.stories(in: .saved).map(\.id) == (1...700).reversed().map(StoryID.item))
        let reader = await blogs.reader(tabs: [.saved])
        #expect(reader.snapshot[.saved].rows.count < 200)
        #expect(reader.screen.contains("700 stories"))
    }
}
