import NewsbellModel
import NewsbellScreens
import NewsbellText
import NewsbellWidgets
import Testing

@testable import TestSupport

struct DocumentViewTests {
    let address = "https://e.example/" + String(repeating: "x", count: 100)

    func lines(_ html: String, prose: Int, links: Int = 0) -> [Line] {
        DocumentView(Markup(html: html).document, width: DocumentView.Width(prose: prose, links: links)).lines
    }

    @Test(arguments: SeededRandom.seeds) func randomMarkupIsSafeAndLosesNoWord(seed: Int) {
        var random = SeededRandom(seed)
        let tags = [
            "<p>", "<i>", "</i>", "<pre><code>", "</pre>", "<a href=\"https://e.example/\">", "</a>", "<x>", "&gt;",
            "&#27;", "&", " <", "http://e.example",
        ]
        for _ in 0..<200 {
            let html = (0..<5).map { random.text(tags, upTo: 8) + " <p> keep\($0) " }.joined()
            // No character is ever split, and the widest of these takes three cells, after a quote's two.
            let width = random.number(5...60)
            let lines = lines(html, prose: width)
            let text = lines.map(\.text).joined()
            #expect(lines.allSatisfy { $0.width <= width }, "\(html.debugDescription)")
            #expect(text.unicodeScalars.allSatisfy { !$0.isControl }, "\(html.debugDescription)")
            let letters = String(decoding: text.utf8.filter { (48...122).contains($0) && $0 != 62 }, as: UTF8.self)
            #expect((0..<5).allSatisfy { letters.contains("keep\($0)") }, "\(html.debugDescription)")
        }
    }

    @Test(arguments: ["See %", "&gt; %", "<pre>curl %</pre>"]) func aLongLinkStaysWholeWhereItFits(pattern: String) {
        let lines = lines(pattern.replacing("%", with: address), prose: 90, links: 200)
        #expect(lines.contains { $0.text.hasSuffix(address) })
    }

    @Test func eachPartOfABrokenLinkKnowsTheWholeAddress() {
        #expect(lines(address, prose: 50).flatMap(\.spans).map(\.link) == [address, address, address])
    }

    @Test func aLongLineOfCodeGoesOnBehindAMark() {
        #expect(
            lines("<pre>  0123456789abcdefg\nx</pre>", prose: 10).map(\.text) == [
                "  01234567", "↪ 89abcdef", "↪ g", "x",
            ])
    }

    @Test func aTableTooWideForItsColumnsIsListed() {
        let rows = [["Port", "Tide"], ["Saltmarsh Quay", "Spring tide at noon"]].map { $0.map { [Document.Run($0)] } }
        let document = Document(blocks: [Document.Block(kind: .table(Document.Table(rows: rows, hasHeader: true)))])
        let lines = DocumentView(document, width: DocumentView.Width(prose: 20, links: 20)).lines
        #expect(lines.map(\.text) == ["Port: Saltmarsh Quay", "Tide: Spring tide at", "noon"])
    }

    @Test func headingsAndListsHaveTheirLayout() {
        let document = Document(blocks: [
            Document.Block(kind: .heading(level: 3), runs: [Document.Run("Tides")]),
            Document.Block(
                kind: .paragraph, runs: [Document.Run("high and low water")], margins: [.indent(2), .marker("1.")]),
        ])
        let lines = DocumentView(document, width: DocumentView.Width(prose: 16, links: 16)).lines
        #expect(lines.map(\.text) == ["Tides", "", "  1. high and", "     low water"])
        #expect(lines[0].spans.map(\.look) == [.role(.pageTitle)])
    }
}
