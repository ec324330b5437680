import Feeds
import Screens
import Testing
import Text

struct ThreadNavigationTests {
    @Test(
        arguments: [
            ([.down, .down, .down], 12), (["j", "j", "j", "p"], 11), (["j", "]"], 13), (["G", "["], 13),
            (["x", "x"], 14),
            (["j", .enter, "j"], 13), (["j", .enter, "/", .paste("LD -R"), .enter], 12),
            (["/", .paste("first"), .enter, "n", "n", "N"], 12),
            (["G", "q", "c"], 14), (["]", "]", "j"], 13), (["]", "]", "J"], 14), (["G", "g"], 1),
        ] as [([Key], Int)])
    func keysSelect(keys: [Key], comment: Int) {
        #expect(Stage(["c"] + keys + ["O"]).effects.last == .open(Story.discussionURL(of: comment)))
    }

    @Test(arguments: [Key.down, .pageDown]) func scrollingSkipsNoLine(key: Key) {
        var stage = Stage(["c"], rows: 12)
        var seen = stage.screen
        for _ in 0..<100 {
            stage.press(key)
            seen += stage.screen
        }
        #expect((1...40).allSatisfy { seen.contains("Paragraph \($0) ") })
        #expect(seen.contains("The last word"))
        #expect(seen.contains("ld -r"))
    }

    @Test func aReplyAboveDoesNotMoveTheText() {
        var stage = Stage(["c", "]", "]", .pageDown])
        let before = stage.screen.split(separator: "\n").dropLast()
        var discussion = Stage.discussion
        discussion.rows.insert(CommentRow(id: 20, parent: 1, depth: 0, content: .comment(Comment(id: 20))), at: 0)
        stage.send(.discussion(discussion))
        #expect(stage.screen.split(separator: "\n").dropLast() == before)
    }

    @Test func aFoldCountsWhatItHidesAndLasts() {
        #expect(Stage(["c", "j", .enter, "q", "c"]).screen.contains("[2 replies hidden]"))
    }

    @Test func aLinkIsPickedToOpenOrCopy() {
        #expect(
            Stage(["c", "j", "l", .enter, "l", "y"]).effects.suffix(2) == [
                .open("https://example.com/notes"), .copy("https://example.com/notes"),
            ])
    }

    @Test func aDeepCommentStaysReadableInANarrowPane() {
        var comment = Comment(id: 9)
        comment.text = Markup(html: "Still readable down here")
        var stage = Stage(columns: 40)
        stage.discussion.rows = [CommentRow(id: 9, parent: 8, depth: 499, content: .comment(comment))]
        stage.press("c")
        #expect(stage.screen.contains("Still readable down"))
        #expect(stage.screen.contains("level 500"))
    }
}
