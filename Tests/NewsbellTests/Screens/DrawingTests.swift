import Feeds
import Screens
import Terminal
import Testing
import Text

struct DrawingTests {
    static let screens: [String: [Key]] = [
        "news": [], "top": ["2", .down], "empty": ["3"], "digest": ["4"], "details": ["4", " "],
        "discussion": ["c", .down],
        "links": ["c", .down, "l"], "help": ["?"], "search": ["/"], "sources": ["S"], "publisher": ["S", .enter],
        "preferences": ["P"], "categories": ["C"],
    ]

    func expectInBounds(_ frame: Frame, _ size: Size) {
        #expect(frame.lines.count == size.rows)
        #expect(
            frame.lines.allSatisfy {
                $0.text.cellWidth <= size.columns && !$0.text.unicodeScalars.contains(where: \.isControl)
            })
        #expect(frame.cursor ?? 0 < size.columns)
    }

    @Test(arguments: screens.keys) func screensLookAsRecorded(name: String) {
        let sizes = [(80, 24), (40, 12)] + (name == "top" ? [(100, 12), (45, 30)] : [])
        let pictures = sizes.map {
            "=== \($0)x\($1)\n" + Stage(Self.screens[name] ?? [], columns: $0, rows: $1).screen + "\n"
        }
        Project.expect("Tests/NewsbellTests/Snapshots/\(name).txt", toHold: pictures.joined())
    }

    @Test(arguments: screens.keys) func screensFitEverySizeAndSayHowToLeave(name: String) {
        var stage = Stage(Self.screens[name] ?? [])
        for columns in [1, 2, 3, 7, 20, 39, 40, 41, 59, 60, 80, 200] {
            for rows in [1, 2, 3, 5, 12, 16, 50] {
                let size = Size(columns: columns, rows: rows)
                stage.send(.resize(size))
                expectInBounds(stage.reader.frame, size)
                if columns >= 39, rows >= 12 {
                    #expect(stage.screen.contains(/q quit|q back|Esc back|Enter done/), "\(stage.screen)")
                }
            }
        }
    }

    @Test(arguments: SeededRandom.seeds) func randomKeysAndResizesStayInBounds(seed: Int) {
        var random = SeededRandom(seed)
        for start in Self.screens.keys.sorted() {
            var (stage, size) = (Stage(Self.screens[start] ?? []), Size(columns: 80, rows: 24))
            let keys = Keymap.allCases.flatMap(\.bindings).flatMap(\.keys) + [.backspace, .delete, .control("w"), "日"]
            for _ in 0..<120 {
                switch random.number(0...11) {
                case 0:
                    size = Size(columns: random.pick([1, 5, 30, 70, 150]), rows: random.pick([1, 3, 8, 30]))
                    stage.send(.resize(size))
                case 1: stage.press(.paste(random.text(["x"])))
                case 2:
                    var snapshot = Stage.snapshot
                    for feed in [Feed.news, .top, .digest] {
                        let rows = snapshot[feed].rows.shuffled(using: &random)
                        snapshot.feeds[feed]?.rows = rows.dropLast(random.number(0...5))
                    }
                    stage.send(.snapshot(snapshot))
                    var discussion = Stage.discussion
                    discussion.rows = random.pick([
                        [], Array(discussion.rows.prefix(3)), Array(discussion.rows.suffix(2)), discussion.rows,
                    ])
                    stage.send(.discussion(discussion))
                default: stage.press(random.pick(keys))
                }
                expectInBounds(stage.reader.frame, size)
            }
        }
    }

    @Test(arguments: SeededRandom.seeds) func randomPictureCellsStayInTheirBox(seed: Int) {
        var random = SeededRandom(seed)
        for _ in 0..<300 {
            let output = random.text(["\u{1B}[", "38;5;", "48;5;300", "7", "m", "▀", "\u{1B}]0;"], upTo: 80)
            let lines = PictureCells(output, size: Size(columns: 9, rows: 3)).lines
            #expect(lines.count <= 3)
            #expect(lines.allSatisfy { $0.width <= 9 && !$0.text.unicodeScalars.contains(where: \.isControl) })
        }
    }

    @Test func pictureCellsKeepTheirColours() {
        let spans = PictureCells("\u{1B}[?25l\u{1B}[38;5;20;48;5;90m▀\u{1B}[0m", size: Size(columns: 9, rows: 3)).lines
            .flatMap(\.spans)
        #expect(spans.map { [$0.style.foreground, $0.style.background] } == [[.indexed(20), .indexed(90)]])
    }

    @Test(arguments: Keymap.allCases) func noKeyIsBoundTwice(keymap: Keymap) {
        let keys = (keymap.bindings + Keymap.everywhere).flatMap(\.keys)
        #expect(keys.count == Set(keys).count)
    }

    @Test func bytesBecomeKeys() {
        var decoder = KeyDecoder()
        let keys = decoder.decode("\u{1B}[A\u{1B}OB\u{1B}[6~\u{1B}[99;5qé\r\u{15}\u{1B}[200~q\u{1B}[201~\u{1B}".utf8)
        #expect(keys == [.up, .down, .pageDown, "é", .enter, .control("u"), .paste("q")])
        #expect(decoder.flush() == .escape)
    }
}
