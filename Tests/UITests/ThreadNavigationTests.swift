import NewsbellEngine
import NewsbellModel
import NewsbellText
import NewsbellWidgets
import Testing

@testable import NewsbellScreens
@testable import TestSupport

struct ThreadNavigationTests {
    @Test(
        arguments: [
            ([.down, .down, .down], 12), (["j", "j", "j", "p"], 11), (["j", "]"], 13), (["G", "["], 13),
            (["x", "x"], 14),
            (["j", .enter, "j"], 13), (["j", .enter, "/", .paste("LD -R"), .enter], 12),
            (["/", .paste("first"), .enter, "n", "n", "N"], 12), (["G", "q", "c"], 14), (["]", "]", "j"], 13),
            (["]", "]", "J"], 14), (["G", "g"], 1),
        ] as [([Key], Int)])
    func keysSelect(keys: [Key], comment: Int) async {
        let effects = await ScreenFixture(["c"] + keys + ["O"]).effects
        #expect(effects.last == .open("https://news.ycombinator.com/item?id=\(comment)"))
    }

    @Test(arguments: [Key.down, .pageDown]) func scrollingSkipsNoLine(key: Key) async {
        let fixture = await ScreenFixture(["c"], rows: 12)
        var seen = fixture.screen
        for _ in 0..<100 {
            await fixture.press(key)
            seen += fixture.screen
        }
        #expect((1...40).allSatisfy { seen.contains("Paragraph \($0) ") })
        #expect(seen.contains("The last word"))
        #expect(seen.contains("ld -r"))
    }

    @Test func aReplyAboveDoesNotMoveTheText() async {
        let fixture = await ScreenFixture(["c", "]", "]", .pageDown])
        // The position bar and the status do change.
        func text() -> [Substring] { fixture.screen.replacing(/(?m) *▐$/, with: "").split(separator: "\n").dropLast() }
        let before = text()
        await fixture.deliver(Sample.discussion([Sample.row(20, "Late")] + Sample.discussion.rows))
        #expect(text() == before)
        #expect(fixture.screen.contains("5 comments"))
    }

    @Test func aFoldCountsWhatItHidesAndLasts() async {
        #expect(await ScreenFixture(["c", "j", .enter, "q", "c"]).screen.contains("[2 replies hidden]"))
    }

    @Test func aLinkIsPickedToOpenOrCopy() async {
        let effects = await ScreenFixture(["c", "j", "l", .enter, "l", "y"]).effects
        #expect(effects.suffix(2) == [.open("https://example.com/notes"), .copy("https://example.com/notes")])
    }

    @Test func aDeepCommentStaysReadableInANarrowPane() async {
        var comment = NewsbellModel.Comment(id: 9)
        comment.text = Markup(html: "Still readable down here")
        let discussion = Sample.discussion([CommentRow(id: 9, parent: 8, depth: 499, content: .comment(comment))])
        let screen = await ScreenFixture(["c"], columns: 40, discussion: discussion).screen
        #expect(screen.contains("Still readable down"))
        #expect(screen.contains("level 500"))
    }

    @Test func aCommentStaysNewUntilItHasBeenOnScreenAndTheCountGoesDown() async {
        let fixture = await ScreenFixture(["c"], rows: 12)
        #expect(fixture.screen.contains("2 new (x)"))
        await fixture.press("x")
        #expect(fixture.screen.contains("● new"))
        #expect(fixture.screen.contains("1 new (x)"))
        await fixture.press("q", "c")
        #expect(!fixture.screen.contains("● new"))
        #expect(fixture.screen.contains("1 new (x)"))
        await fixture.press("x")
        #expect(fixture.screen.contains(/● new.*\n.*The last word/))
        #expect(!fixture.screen.contains("new (x)"))
    }

    @Test(arguments: [(true, 4), (false, 115)]) func theHeaderAndTheStatusGiveOneCount(isLoaded: Bool, count: Int) async
    {
        var discussion = Sample.discussion
        discussion.story?.comments = 115
        discussion.isLoaded = isLoaded
        let screen = await ScreenFixture(["c"], discussion: discussion).screen
        #expect(screen.matches(of: /(\d+) comments/).map { Int($0.1) } == [count, count])
    }

    @Test func aVeryLongCommentIsLaidOutOnce() async {
        let fixture = await ScreenFixture()
        let context = ReaderLayout(fixture.reader).context(of: .main)
        let discussion = Sample.discussion([Sample.row(9, String(repeating: "word ", count: 20_000))])
        var view = ThreadView(discussion)
        view.show(discussion)
        for _ in 0..<50 {
            view.move(.down, in: context)
            view.update(in: context)
            #expect(view.lines(in: context).count == context.size.rows)
        }
        #expect(view.documents.layoutCount == 1)
    }
}
