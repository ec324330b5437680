import NewsbellArticles
import NewsbellEngine
import NewsbellModel
import NewsbellScreens
import NewsbellWidgets
import Testing

@testable import TestSupport

struct TechnicalReadingTests {
    private static let longLine = "\tcc -o tides " + String(repeating: "ebb.c ", count: 20) + "flood.c"
    private static let html = ##"""
        <h2>Tides</h2><p>It rose in 2019<sup><a href="#n">1</a></sup>, as <a href="/log">the log</a> says, by \(h^2\).
        <pre>all:\##n\##(longLine)</pre><ul><li>Ebb<li>Flood</ul>\##(String(repeating: "<p>Waiting for the turn.", count: 30))
        <h3>Neaps</h3><p>They are small.<p id="n">Measured at the quay.
        """##

    private func article() async throws -> ScreenFixture {
        let article = Article(
            url: "https://tides.example/", document: try Document(html: Self.html, base: "https://tides.example/"))
        return await ScreenFixture([" "], columns: 50, page: ArticleState(article: article))
    }

    private func copied(_ fixture: ScreenFixture) -> [String] {
        fixture.effects.compactMap { if case .copyText(let text) = $0 { text } else { nil } }
    }

    @Test func aPickedFootnoteShowsUnderItsParagraphUntilPickedAgain() async throws {
        let fixture = try await article()
        await fixture.press("l")
        #expect(
            fixture.screen.contains("⁽¹⁾ Measured at the quay.")
                && fixture.screen.contains("1  https://tides.example/log"))
        await fixture.press(.enter)
        #expect(fixture.screen.contains(/by h²\..*\n │ ⁽¹⁾ Measured at the quay\./))
        await fixture.press("l", .enter)
        #expect(!fixture.screen.contains("Measured"))
    }

    @Test func theContentsJumpAndFindSeesFormulas() async throws {
        let fixture = try await article()
        await fixture.press("t")
        #expect(fixture.screen.contains(/Tides\n +Neaps/))
        await fixture.press("j", .enter)
        #expect(fixture.screen.split(separator: "\n")[2].contains("Neaps"))
        await fixture.type("/h²")
        await fixture.press(.enter)
        #expect(fixture.screen.contains("1 of 1"))
    }

    @Test func aSelectionIsCopiedUnwrappedAndBare() async throws {
        let fixture = try await article()
        await fixture.type("VjyVjjyVjjjJy")
        #expect(
            copied(fixture) == ["It rose in 2019, as the log says, by h².", "all:\n" + Self.longLine, "Ebb\nFlood"])
    }

    @Test func aCommandGetsTheSelection() async throws {
        let fixture = try await article()
        await fixture.command("bind e run note")
        await fixture.type("Ve")
        #expect(fixture.effects.last == .run("note", on: Sample.stories[0], selection: "Tides"))
    }

    @Test func aCommentIsSelectedWholeAndThenByItsBlocks() async {
        let discussion = Sample.discussion([Sample.row(10, "Try this:<p><pre><code>a\tb</code></pre>")])
        let fixture = await ScreenFixture(["c", "j", "V", "y", "V", "j", "j", "y"], discussion: discussion)
        #expect(copied(fixture) == ["Try this:\n\na\tb", "a\tb"])
    }

    @Test func aFilterKeepsMatchingCommentsWithTheirRepliesAndTakesInNewOnes() async {
        var rows = [
            Sample.row(10, "Acme | Remote | Swift", descendants: 1),
            Sample.row(11, "Is it still open?", parent: 10, depth: 1),
            Sample.row(12, "Birch | Onsite | Swift", descendants: 1),
            Sample.row(13, "Would Swift work remotely?", parent: 12, depth: 1),
        ]
        let fixture = await ScreenFixture(["c", "F"], discussion: Sample.discussion(rows))
        await fixture.type("remote swift")
        #expect(fixture.screen.contains("1 of 4 comments") && fixture.screen.contains("still open"))
        #expect(!fixture.screen.contains("Birch") && !fixture.screen.contains("remotely"))
        await fixture.press(.enter)
        rows[2].descendants = 2
        await fixture.deliver(
            Sample.discussion(rows + [Sample.row(14, "Our <i>remote</i> team uses Swift", parent: 12, depth: 1)]))
        #expect(
            fixture.screen.contains("\n  Our remote team")
                && fixture.screen.contains("filter: remote swift, 2 of 5 comments"))
        await fixture.press("q")
        #expect(fixture.screen.contains("Birch"))
    }

    @Test func aDeadLinkOffersTheArchiveAndSaysIfThereIsNoCopy() async {
        let fixture = await ScreenFixture([" "], page: ArticleState(failure: .notFound(status: 404)))
        #expect(fixture.screen.contains("A looks for an"))
        await fixture.press("A")
        #expect(fixture.screen.contains("The Wayback Machine has no copy"))
    }
}
