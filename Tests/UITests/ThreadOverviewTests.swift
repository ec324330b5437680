import NewsbellEngine
import NewsbellWidgets
import Testing

@testable import NewsbellScreens
@testable import TestSupport

struct ThreadOverviewTests {
    /// Each comment's text is its number. Those above 12 are new.
    static let discussion = Sample.discussion([
        Sample.row(2, "#2", by: "alder", descendants: 4),
        Sample.row(3, "#3", by: "birch", parent: 2, depth: 1, descendants: 2),
        Sample.row(4, "#4 needle", parent: 3, depth: 2),
        Sample.row(5, "#5", parent: 3, depth: 2),
        Sample.row(6, "#6 Needle", parent: 2, depth: 1),
        Sample.row(7, "#7", descendants: 2),
        Sample.row(8, "#8 needle", parent: 7, depth: 1),
        Sample.row(20, "#20", parent: 7, depth: 1),
    ])

    func open(_ keys: [Key], rows: Int = 40) async -> ScreenFixture {
        await ScreenFixture(["c"] + keys, rows: rows, discussion: Self.discussion)
    }

    @Test(
        arguments: [
            (["z"], [2, 7]), (["z", "z"], [2, 3, 4, 5, 6, 7, 8, 20]), (["-"], [2, 3, 6, 7, 8, 20]),
            (["-", "-", "-"], [2, 7]), (["z", "+"], [2, 3, 6, 7, 8, 20]),
            (["z", "+", "+"], [2, 3, 4, 5, 6, 7, 8, 20]),
            (["z", "j", .enter], [2, 3, 4, 5, 6, 7]), (["z", "j", .enter, .enter], [2, 7]),
            (["z", "/", .paste("#5"), .enter], [2, 3, 4, 5, 6, 7]),
        ] as [([Key], [Int])])
    func levelsAreHiddenAndShown(keys: [Key], shown: [Int]) async {
        #expect(await open(keys).screen.matches(of: /#(\d+)/).map { Int($0.1) } == shown)
    }

    @Test(
        arguments: [
            (["j", "}"], 7), (["j", "j", "}"], 6), (["j", "j", "}", "}"], 6), (["j", "j", "}", "{"], 3),
            (["j", "j", "{"], 3), (["j", "{"], 2), (["}"], 1), (["j", "j", "j", "z"], 2), (["j", "j", "j", "-"], 3),
        ] as [([Key], Int)])
    func theSelectionGoesToASiblingOrToTheFoldThatHidesIt(keys: [Key], comment: Int) async {
        #expect(await open(keys + ["O"]).effects.last == .open("https://news.ycombinator.com/item?id=\(comment)"))
    }

    @Test func aFoldSaysHowManyOfItsRepliesAreNew() async {
        let screen = await open(["z", "G"], rows: 12).screen
        #expect(screen.contains("[4 replies hidden]"))
        #expect(screen.contains("[2 replies hidden, 1 new]"))
        #expect(screen.contains("overview"))
    }

    @Test func matchesAreCounted() async {
        let fixture = await open(["/", .paste("needle"), .enter])
        #expect(fixture.screen.contains("1 of 3"))
        await fixture.press("N")
        #expect(fixture.screen.contains("3 of 3"))
        await fixture.press("g")
        #expect(fixture.screen.contains("3 matches"))
        await fixture.deliver(Sample.discussion(Self.discussion.rows + [Sample.row(21, "One more needle")]))
        #expect(fixture.screen.contains("4 matches"))
    }

    @Test func aReplyNamesItsParentOnlyWhenThatIsOffScreen() async {
        #expect(await !open([]).screen.contains("↳"))
        #expect(await open(["j", "j", "}"], rows: 12).screen.contains(/↳ alder.*\n.*#6/))
    }

    @Test func theBarRunsFromTheTopToTheBottomOfAThreadThatDoesNotFit() async {
        func barRow(_ fixture: ScreenFixture) -> Int? {
            fixture.reader.frame.lines.firstIndex { $0.text.hasSuffix("▐") }
        }
        #expect(await barRow(open([])) == nil)
        #expect(await barRow(open([], rows: 12)) == 1)
        #expect(await barRow(open(["G", .pageDown], rows: 12)) == 10)
    }
}
