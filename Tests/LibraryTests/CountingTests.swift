import NewsbellModel
import NewsbellWebFeeds
import Testing

@testable import NewsbellLibrary
@testable import TestSupport

struct CountingTests {
    /// The library counts from stored totals and in SQL. This counts the same entries one by one, by the reader's rule.
    @Test(arguments: SeededRandom.seeds) func countsAgreeWithTheRowsAfterRandomMarks(seed: Int) async throws {
        var random = SeededRandom(seed)
        let web = Feed(.web)
        let blogs = Blogs(Blogs.tides, Blogs.bench)
        var configuration = blogs.configuration
        configuration.mutes = seed.isMultiple(of: 2) ? rules("3|7|21|22") : []
        configuration.hidesRead = random.number(0...1) == 0
        var query = try #require(configuration.query(for: web))
        query.filter = seed.isMultiple(of: 3) ? rules("1|2|3|4|5|20|21").first : nil
        var request = ViewRequest()
        request.lists = [ListRequest(query)]
        request.lists[0].wantsCounts = true
        var everything = request
        everything.lists = [ListRequest(try #require(blogs.configuration.query(for: web)).showingHidden)]
        let observer = blogs.folder.reopened

        for _ in 0..<20 {
            // The feeds' numbers overlap, so some posts are in both.
            await blogs.load(
                (0..<5).map { _ in .numbered(random.number(1...30)) }, into: random.pick([Blogs.tides, Blogs.bench]))
            let stories =
                await observer.view(for: everything).pages[web].map { page in
                    page.ids.compactMap { page.stories[$0]?.story }
                } ?? []
            for story in (0..<3).map({ _ in random.pick(stories).identity }) {
                blogs.library.mark(
                    random.pick([
                        .read(story, comments: 0, at: 1), .unread(story), .hidden(story, at: 1), .shownAgain(story),
                    ]))
            }
            let marks = await blogs.library.marks(of: stories)
            let concealments = stories.map { configuration.concealment(of: $0, state: marks[$0.id], in: web) }
            let rows = zip(stories, concealments).filter { $1 == nil && query.filter?.matches($0, in: web) != false }
                .map(\.0.id)

            let page = try #require(await blogs.library.view(for: request).pages[web])
            #expect(page.ids == rows)
            #expect(page.extent?.counts?.rows == rows.count)
            #expect(page.extent?.counts?.unread == rows.count { !marks[$0].isRead })
            #expect(page.extent?.counts?.hidden == concealments.count { $0 == .hidden || $0 == .read })
            #expect(page.extent?.counts?.muted == concealments.count { ![nil, .hidden, .read].contains($0) })
        }
    }
}

extension ListQuery {
    fileprivate var showingHidden: ListQuery {
        var query = self
        query.showsHidden = true
        return query
    }
}
