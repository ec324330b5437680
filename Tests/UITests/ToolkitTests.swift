import Dispatch
import NewsbellPlatform
import NewsbellText
import NewsbellWidgets
import Testing

@testable import TestSupport

struct ToolkitTests {
    @Test(arguments: SeededRandom.seeds) func randomPictureCellsStayInTheirBox(seed: Int) {
        var random = SeededRandom(seed)
        for _ in 0..<300 {
            let output = random.text(["\u{1B}[", "38;5;", "48;5;300", "7", "m", "▀", "\u{1B}]0;"], upTo: 80)
            let lines = PictureCells(output, size: Size(columns: 9, rows: 3)).lines
            #expect(lines.count <= 3)
            #expect(lines.allSatisfy { $0.width <= 9 })
            #expect(lines.map(\.text).joined().unicodeScalars.allSatisfy { !$0.isControl })
        }
    }

    @Test func pictureCellsKeepTheirColours() {
        let cells = PictureCells("\u{1B}[?25l\u{1B}[38;5;20;48;5;90m▀\u{1B}[0m", size: Size(columns: 9, rows: 3))
        let looks = cells.lines.flatMap(\.spans).map(\.look)
        #expect(looks == [.exact(Style(foreground: .indexed(20), background: .indexed(90)))])
    }

    @Test func highlightingMarksEachTextAndKeepsLinks() {
        let line = Line("İs THE ti", .detail) + Line("de here", look: .role(.text), link: "https://tides.example")
        let spans = line.highlighting(["the", "", "Tide"]).spans
        #expect(spans.map(\.text) == ["İs ", "THE", " ", "ti", "de", " here"])
        #expect(spans.map(\.look) == [.detail, .match, .detail, .match, .match, .text].map { .role($0) })
        #expect(spans.filter { $0.link != nil }.map(\.text) == ["de", " here"])
    }

    @Test func aNestedRoleAddsToTheOneAroundIt() {
        let theme = Theme([.detail: Style(.dim, foreground: .indexed(1)), .match: Style(.bold)])
        #expect(theme.style(of: .nested(.match, within: .detail)) == Style([.dim, .bold], foreground: .indexed(1)))
    }

    @Test(
        arguments: [
            ([.left, .left, "x"], "one txwo"), ([.home, .delete, .end, "!"], "ne two!"), ([.control("w")], "one"),
            ([.left, .control("u")], "o"), ([.home, .right, .control("k")], "o"), ([.paste("\n\u{1B}a")], "one twoa"),
        ] as [([Key], String)])
    func aLineIsEdited(keys: [Key], text: String) {
        var editor = LineEditor()
        for key in [.paste("one two")] + keys { editor.handle(key) }
        #expect(editor.text == text)
    }

    @Test func eachPaneHasItsOwnStackAndTheKeysComeBack() {
        var navigator = Navigator<String>()
        let first = navigator.push("first", in: .main)
        let side = navigator.push("side", in: .side)
        #expect(navigator.focus == .side)
        navigator.update(first) { $0 += "!" }
        #expect(navigator.panes.map { navigator.top(of: $0)?.screen } == ["first!", "side"])
        #expect(navigator.remove(side) == "side")
        #expect(navigator.focus == .main)
        #expect(navigator.update(side) { $0 } == nil)
    }

    @Test func aLoadRunsWhileItIsHeldAndNoLonger() async {
        let log = Locked<[String]>([])
        let load = Load<Int> { channel in
            log.withLock { $0.append("started") }
            for await _ in channel.refreshes { channel.deliver(7) }
            log.withLock { $0.append("ended") }
        }
        var runner = LoadRunner { log.withLock { $0.append("woken") } }
        for _ in 0..<2 { runner.runExactly([load]) }
        runner.refresh(LoadID(load))
        #expect(await eventually { log.current == ["started", "woken"] })
        #expect(load.takeNewest() == 7)
        #expect(load.takeNewest() == nil)
        runner.runExactly([])
        #expect(await eventually { log.current == ["started", "woken", "ended"] })
    }

    @Test func aBlockTallerThanTheScreenIsShownInParts() {
        let layout = BlockScroll.Layout(count: 3, rows: 5) { [2, 20, 2][$0] }
        var scroll = BlockScroll()
        #expect(scroll.visibleParts(layout).map(\.lines) == [0..<2, 0..<3])
        scroll.scroll(by: 10, layout)
        #expect(scroll.selected == 1)
        #expect(scroll.visibleParts(layout).map(\.lines) == [8..<13])
    }

    @Test func aBlockThatShrinksAboveTheScreenHasNoVisiblePart() {
        let layout = BlockScroll.Layout(count: 2, rows: 30) { [3, 40][$0] }
        let parts = BlockScroll(selected: 0, line: -20).visibleParts(layout)
        #expect(parts.map(\.block) == [1] && parts.first?.lines == 17..<40)
    }
}
