import NewsbellTerminal
import NewsbellWidgets
import Testing

struct PixelTests {
    private static let cell = Size(columns: 2, rows: 6)
    private let sixel = PixelImage(
        output: "\u{1B}]0;x\u{07}\u{1B}P0;1;0q\"1;1;4;18#0;2;9;9;9#0AAAA-#0BBBB-#0CCCC-\u{1B}\\",
        for: Graphics(kind: .sixel, cell: cell))
    private let kitty = PixelImage(
        output: "\u{1B}_Ga=T,f=32,s=1,v=12,m=1\u{1B}\\\u{1B}_Gm=1;\(String(repeating: "AAAA", count: 16))\u{1B}\\",
        for: Graphics(kind: .kitty, cell: cell))

    @Test func aScrolledSixelIsCutAndItsCellsAreBlanked() throws {
        let lines = try #require(sixel).lines
        var overlay = PictureOverlay()
        #expect(
            overlay.update(to: lines + [Line()]).after
                == "\u{1B}7\u{1B}[1;1H\u{1B}P0;1;0q\"1;1;4;18#0;2;9;9;9#0AAAA-#0BBBB-#0CCCC\u{1B}\\\u{1B}8")
        #expect(overlay.update(to: lines + [Line("status")]).after.isEmpty)
        let scrolled = overlay.update(to: lines.dropFirst() + [Line()])
        #expect(scrolled.needsFullPaint)
        #expect(scrolled.before.hasPrefix("\u{1B}7\u{1B}[m\u{1B}[1;1H"))
        #expect(scrolled.after.contains("4;12#0;2;9;9;9#0BBBB-#0CCCC\u{1B}"))
        let blanks = String(repeating: " ", count: try #require(sixel).cells.columns)
        #expect(
            overlay.update(to: [Line(), Line()]).before
                == "\u{1B}7\u{1B}[m\u{1B}[1;1H\(blanks)\u{1B}[2;1H\(blanks)\u{1B}8")
    }

    @Test func kittyGetsThePixelsOnceAndIsToldToFreeThem() throws {
        let lines = try #require(kitty).lines
        var overlay = PictureOverlay()
        #expect(overlay.update(to: lines + [Line()]).after.contains("a=t,i=1,f=32,s=1,v=12"))
        let scrolled = overlay.update(to: lines.dropFirst() + [Line()])
        #expect(
            scrolled.before.contains("a=d,d=i,i=1") && scrolled.after.contains("a=p,i=1,y=6,h=6")
                && !scrolled.after.contains("a=t"))
        #expect(overlay.reset().contains("a=d,d=I,i=1"))
    }

    @Test func outputWithAnythingButPixelsIsRefused() {
        #expect(
            PixelImage(output: "\u{1B}P0;1;0q\"1;1;4;6#0A\u{9C}\u{07}", for: Graphics(kind: .sixel, cell: Self.cell))
                == nil)
        #expect(
            PixelImage(
                output: "\u{1B}_Gt=f,f=32,s=9,v=9;L2V0Yy9wYXNzd2Q=", for: Graphics(kind: .kitty, cell: Self.cell))
                == nil)
    }

    @Test func theTerminalsAnswersEatNoKey() {
        var decoder = KeyDecoder()
        var answers = GraphicsAnswers()
        #expect(
            decoder.decode(
                "j\u{1B}_Gi=31;OK\u{1B}\\k\u{1B}[6;20;10t\u{1B}[?63;1;2;4;6;9;15;16;17;18;21;22;28;29cq".utf8) == [
                    "j", "k", "q",
                ])
        decoder.takeReplies().forEach { answers.take($0) }
        #expect(
            answers.protocols == [.kitty, .sixel] && answers.cell == Size(columns: 10, rows: 20) && answers.isComplete)
    }
}
