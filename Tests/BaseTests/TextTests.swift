import NewsbellMarkup
import NewsbellText
import Testing

@testable import TestSupport

struct TextTests {
    @Test(arguments: [
        ("Q&amp;A", "Q&A"), ("AT&T", "AT&T"), ("Vec<T>", "Vec<T>"), ("&amp;lt;", "&lt;"), ("100%s", "100%s"),
        ("\\func", "\\func"),
        ("&#x2F;&#39;&eacute;", "/'é"), ("&#xD800;&#99999999999;&nope;&;", "\u{FFFD}&#99999999999;&nope;&;"),
        ("it&#146;s&mldr; &LT;&AMP;&fjlig;", "it’s… <&fj"), ("&#55357;&#56832;", "😀"), ("&#xD800;&#65;", "\u{FFFD}A"),
        ("a&#27;[2J\u{07}\u{9B}\u{202E}b", "a[2Jb"), (" two\r\n\tlines ", "two lines"),
    ])
    func titlesAreDecodedOnceAndCleaned(raw: String, shown: String) {
        #expect(raw.decodingEntities.cleanedLine == shown)
    }

    @Test(arguments: [("日本", 4), ("e\u{301}", 1), ("👍🏽", 2), ("שלום", 4), ("a\u{AD}b", 2), ("1\u{FE0F}\u{20E3}", 1)])
    func widthsAreInCells(text: String, cells: Int) {
        #expect(text.cellWidth == cells)
        #expect(text.drawable.cellWidth == cells)
    }

    @Test(arguments: [40, 41]) func wideCharactersAreNeverSplit(width: Int) {
        #expect(String(repeating: "日", count: 60).wrapped(to: width).map(\.cellWidth) == [40, 40, 40])
    }

    @Test func wrappingPrefersSpaces() {
        #expect("one two three abcdefghijkl".wrapped(to: 7) == ["one two", "three", "abcdefg", "hijkl"])
    }

    @Test(arguments: SeededRandom.seeds) func randomTextWrapsWhole(seed: Int) {
        var random = SeededRandom(seed)
        for _ in 0..<300 {
            let text = random.text(["long", " a "]).cleanedLine
            let width = random.number(4...30)
            let lines = text.wrapped(to: width)
            #expect(lines.allSatisfy { $0.cellWidth <= width || $0.count == 1 })
            #expect(lines.joined().utf8.filter { $0 != 32 } == text.utf8.filter { $0 != 32 })
        }
    }
}
