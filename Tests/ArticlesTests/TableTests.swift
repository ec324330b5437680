import NewsbellModel
import NewsbellScreens
import NewsbellWidgets
import Testing

@testable import NewsbellArticles
@testable import TestSupport

struct TableTests {
    static let lopsidedRows: [String] = [
        String(repeating: "<tr><td colspan=9999 rowspan=9999>x", count: 1000) + "<td>x",
        "<tr>" + String(repeating: "<td>x", count: 1000) + String(repeating: "<tr><td>x", count: 1000),
        "<tr>" + String(repeating: "<th>" + String(repeating: "long ", count: 200), count: 20)
            + String(repeating: "<tr>" + String(repeating: "<td>x", count: 20), count: 100),
    ]

    func lines(of document: Document, width: Int) -> [Line] {
        DocumentView(document, width: DocumentView.Width(prose: width, links: width)).lines
    }

    @Test(arguments: SeededRandom.seeds) func anyTableFitsItsWidthAndLosesNoCell(seed: Int) throws {
        var random = SeededRandom(seed)
        let spans = ["1", "1", "1", "2", "3", "0", "-1", "x", "1000", "99999999999999999999"]
        for _ in 0..<60 {
            var words: [String] = []
            var html = "<table>"
            for row in 0..<random.number(1...8) {
                let tag = row == 0 ? random.pick(["th", "td"]) : "td"
                html += "<tr>"
                for _ in 0..<random.number(0...8) {
                    let word = "w\(words.count)w"
                    let filling = String(repeating: "so ", count: random.pick([0, 0, 3, 30]))
                    html += "<\(tag) colspan=\(random.pick(spans)) rowspan=\(random.pick(spans))>\(filling)\(word)"
                    words.append(word)
                }
            }
            let width = random.number(10...140)
            let document = try Document(html: html, base: "")
            let lines = lines(of: document, width: width)
            let screen = lines.map(\.text).joined(separator: "\n")
            let markdown = document.markdown
            #expect(words.filter { !screen.contains($0) } == [], "\(width) \(html)")
            #expect(words.filter { !markdown.contains($0) } == [], "\(html)")
            #expect(lines.allSatisfy { $0.width <= width }, "\(width) \(html)")
            #expect(lines.count <= html.utf8.count)
            #expect(markdown.utf8.count <= 3 * html.utf8.count)
        }
    }

    @Test(arguments: lopsidedRows.indices)
    func aTablesSizeFollowsThatOfItsMarkup(index: Int) throws {
        let html = "<table>" + Self.lopsidedRows[index]
        let document = try Document(html: html, base: "")
        #expect(document.plainText.count { $0 == "x" } == html.count { $0 == "x" })
        #expect(document.markdown.utf8.count < 3 * html.utf8.count)
        #expect(lines(of: document, width: 80).map(\.width).reduce(0, +) < 10 * html.utf8.count)
    }
}
