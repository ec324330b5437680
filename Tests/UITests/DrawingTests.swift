import NewsbellApp
import NewsbellModel
import NewsbellScreens
import NewsbellText
import NewsbellWidgets
import Testing

@testable import TestSupport

struct DrawingTests {
    static let screens: [String: [Key]] = [
        "news": [], "top": ["2", .down], "empty": ["3"], "digest": ["4"], "details": ["4", " "], "article": [" ", "]"],
        "discussion": ["c", .down], "links": ["c", .down, "l"], "help": ["?"], "search": ["/"], "sources": ["S"],
        "publisher": ["S", .enter], "preferences": ["P"], "categories": ["C"],
    ]
    static let keymap = Keymap.standard(routes: .installed)
    /// The frame is as the screens drew it. From this width on, the terminal must have nothing to cut off.
    static let narrowestUncut = 20

    func expectInBounds(_ frame: Frame, _ size: Size) {
        let lines = size.columns >= Self.narrowestUncut ? frame.lines : frame.lines.map { $0.clipped(to: size.columns) }
        #expect(lines.count == size.rows)
        #expect(lines.map(\.text).filter { $0.cellWidth > size.columns } == [], "at \(size.columns) columns")
        #expect(lines.map(\.text).joined().unicodeScalars.allSatisfy { !$0.isControl })
        #expect(frame.cursor?.column ?? 0 < size.columns)
    }

    /// Each line that has text, with the role before every span that is not plain.
    func roles(in frame: Frame) -> String {
        let lines = frame.lines.map { line in
            line.spans.map { span in
                switch span.look {
                case .role(.text): span.text
                case .role(let role): "{\(role.name):\(span.text)}"
                case .nested(let inner, let outer): "{\(outer.name)+\(inner.name):\(span.text)}"
                case .exact, .pixels: "{picture:\(span.text)}"
                }
            }.joined().withoutTrailingSpace
        }
        return lines.filter { !$0.isEmpty }.joined(separator: "\n")
    }

    @Test(arguments: screens.keys) func screensLookAsRecorded(name: String) async {
        let keys = Self.screens[name] ?? []
        var pictures = ""
        for (columns, rows) in [(80, 24), (40, 12)] + (name == "top" ? [(100, 12), (45, 30)] : []) {
            pictures +=
                "=== \(columns)x\(rows)\n" + (await ScreenFixture(keys, columns: columns, rows: rows).screen) + "\n"
        }
        pictures += "=== roles at 80x24\n" + roles(in: await ScreenFixture(keys).reader.frame) + "\n"
        Project.expect("Tests/UITests/Snapshots/\(name).txt", toHold: pictures)
    }

    @Test(arguments: screens.keys) func screensFitEverySizeAndSayHowToLeave(name: String) async {
        let fixture = await ScreenFixture(Self.screens[name] ?? [])
        for columns in [1, 2, 3, 7, 20, 39, 40, 41, 59, 60, 80, 200] {
            for rows in [1, 2, 3, 5, 12, 16, 50] {
                let size = Size(columns: columns, rows: rows)
                await fixture.send(.resize(size))
                expectInBounds(fixture.reader.frame, size)
                if columns >= 39, rows >= 12 {
                    #expect(fixture.screen.contains(/q quit|q back|Esc back|Enter done/), "\(fixture.screen)")
                }
            }
        }
    }

    @Test(arguments: SeededRandom.seeds) func randomKeysAndResizesStayInBounds(seed: Int) async {
        var random = SeededRandom(seed)
        let keys = Self.keymap.sections.flatMap(\.bindings).flatMap(\.keys) + [.backspace, .delete, .control("w"), "日"]
        for start in Self.screens.keys.sorted() {
            let fixture = await ScreenFixture(Self.screens[start] ?? [])
            var size = Size(columns: 80, rows: 24)
            for _ in 0..<120 {
                // A load that waited for a rate limit would never end on this clock.
                fixture.clock.jump(by: 10)
                switch random.number(0...11) {
                case 0:
                    size = Size(columns: random.pick([1, 5, 30, 70, 150]), rows: random.pick([1, 3, 8, 30]))
                    await fixture.send(.resize(size))
                case 1:
                    await fixture.press(.paste(random.text(["x"])))
                case 2:
                    var snapshot = Sample.snapshot
                    for feed in [Feed.news, .top, .digest] {
                        let rows = snapshot[feed].rows.shuffled(using: &random)
                        snapshot.feeds[feed]?.rows = rows.dropLast(random.number(0...5))
                    }
                    await fixture.send(.snapshot(snapshot))
                    let rows = Sample.discussion.rows
                    await fixture.deliver(
                        Sample.discussion(random.pick([[], Array(rows.prefix(3)), Array(rows.suffix(2)), rows])))
                default:
                    await fixture.press(random.pick(keys))
                }
                expectInBounds(fixture.reader.frame, size)
            }
        }
    }

    @Test(arguments: keymap.sections) func noKeyIsBoundTwice(section: Keymap.Section) {
        let keys = (section.bindings + Self.keymap.everywhere).flatMap(\.keys)
        #expect(keys.count == Set(keys).count)
    }
}
