import NewsbellArticles
import NewsbellModel
import Testing

struct FootnoteTests {
    private static let prose =
        "<p>The pond froze in the first week of the year, and the ducks walked about on it as if they had planned it so.</p>"

    private func markdown(_ body: String, after: String = "") throws -> String {
        let html = "<title>Ice</title><article>" + String(repeating: Self.prose, count: 3) + body + "</article>" + after
        return String(
            try Article(extractingFrom: html, url: "https://pond.example/ice").document.markdown.split(
                separator: "so.\n\n"
            ).last ?? "")
    }

    @Test(arguments: [
        (
            ##"<sup id="r1"><a href="#n1">1</a></sup>"##,
            ##"<ol><li id="n1"><p>By weight. <a href="#r1">↩</a></p></li></ol>"##, ""
        ),
        (
            ##"<a class="footnote-anchor" href="#n1">1</a>"##,
            ##"<div class="footnote"><a id="n1" href="#r1">1</a><div><p>By weight.</p></div></div>"##, ""
        ),
        (##"<a href="https://pond.example/ice#n1">[1]</a>"##, #"<p id="n1">[1] By weight.</p>"#, ""),
        (
            ##"<a href="#one"><sup>1</sup></a>"##, "",
            #"<footer><p><a name="one"><sup>1</sup></a> By weight.</p></footer>"#
        ),
        (##"<span data-note="n1"><a href="#">*</a></span>"##, #"<aside hidden id="n1">By weight.</aside>"#, ""),
        ("<sup>1</sup>", "<p><strong>1</strong> By weight.</p>", ""),
        ("<sup>1</sup>", "", "<div><h4>Notes</h4><ol><li>By weight.</li></ol></div>"),
        (
            #"<label for="s1" class="sidenote-number"></label><input type="checkbox" id="s1"><span class="sidenote">By weight.</span>"#,
            "", ""
        ),
        (#"<span class="ltx_note ltx_role_footnote"><sup>1</sup><span><sup>1</sup>By weight.</span></span>"#, "", ""),
    ])
    func everyCommonFormGivesTheSameMarkAndNote(mark: String, note: String, outside: String) throws {
        let text = try markdown("<p>The best year was 2019\(mark) by far.</p>" + note, after: outside)
        #expect(text.replacing("* * *\n\n", with: "") == "The best year was 2019[^1] by far.\n\n[^1]: By weight.")
    }

    @Test func aMarkIsUnlikeADigitAndItsNoteIsFoundWhole() throws {
        let html =
            ##"<p>In 2019<a href="#a"><sup>12</sup></a>.<p>And<sup><a href="#b">13</a></sup> more.<p><a name="a">12</a> First.<br><br>Still first.<br><a name="b">13</a> Second."##
        let document = try Document(html: html, base: "")
        #expect(document.blocks[0].text == "In 2019⁽¹²⁾.")
        #expect(document.footnote(12, markedIn: 0).map(\.text) == ["First.", "Still first."])
        #expect(document.footnote(13, markedIn: 1).map(\.text) == ["Second."])
    }

    @Test func exponentsAndReferencesToTheoremsAreNoFootnotes() throws {
        let body =
            ##"<p>By (<a href="#t">1</a>), x<sup>1</sup> is 5 m<sup>2</sup>.</p><h3 id="t">Theorem</h3><p><b>1</b> Let it be.</p><p><b>2</b> It is.</p>"##
        #expect(try markdown(body).hasPrefix("By (1), x¹ is 5 m²."))
    }

    @Test func aMarkWhoseNoteWasCutOffStaysAMark() throws {
        #expect(
            try Document(html: ##"<p>In 2019<a class="footnote-ref" href="#fn1">1</a>…"##, base: "").plainText
                == "In 2019⁽¹⁾…")
    }

}
