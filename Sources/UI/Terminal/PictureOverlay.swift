import NewsbellText
import NewsbellWidgets

/// Draws the pictures of a frame at full resolution. ncurses knows only their blank cells.
package struct PictureOverlay {
    /// The part of a picture that is on screen.
    private struct Placement: Equatable {
        let image: PixelImage
        let position: Frame.Position
        var rows: Range<Int>

        var isSixel: Bool { if case .sixel = image.content { true } else { false } }
        var screenRows: Range<Int> { position.row..<position.row + rows.count }
        var pixelRows: Range<Int> {
            (rows.lowerBound * image.cell.rows..<rows.upperBound * image.cell.rows).clamped(to: 0..<image.size.rows)
        }
    }

    /// What to send around one paint.
    package struct Update {
        package var before: String = ""
        /// True if a sixel has moved or gone. xterm brings back parts of one at a resize, unless its lines were erased.
        package var needsFullPaint: Bool = false
        package var after: String = ""
    }

    private static let kittyChunkLength: Int = 4096

    private var placements: [Placement] = []
    private var coveredLines: [Line] = []
    /// The pictures that kitty holds, by the number that it knows them by.
    private var transmitted: [Int: PixelImage] = [:]
    private var lastNumber: Int = 0

    package init() {}

    package mutating func update(to lines: [Line]) -> Update {
        let new = Self.placements(in: lines)
        // A change beside a picture may make ncurses erase the rest of the line.
        let covered = new.flatMap { lines[$0.screenRows] }
        guard new != placements || covered != coveredLines else { return Update() }
        var update = Update()
        let stale = new == placements ? [] : placements.filter(\.isSixel)
        update.needsFullPaint = !stale.isEmpty
        update.before = removingKittyPictures(keeping: new.map(\.image)) + Self.keepingCursor(stale.map(Self.erasure))
        update.after = Self.keepingCursor(new.map { Self.move(to: $0.position) + drawing(of: $0) })
        placements = new
        coveredLines = covered
        return update
    }

    /// For when the screen is cleared or left. Returns what frees the pictures that the terminal holds.
    package mutating func reset() -> String {
        placements = []
        coveredLines = []
        return removingKittyPictures(keeping: [])
    }

    /// A picture that is cut at its side is left out. So is the last line, where sixel would scroll the screen.
    private static func placements(in lines: [Line]) -> [Placement] {
        var placements: [Placement] = []
        for (row, line) in lines.dropLast().enumerated() {
            var column = 0
            for span in line.spans {
                defer { column += span.text.cellWidth }
                guard case .pixels(let image, let imageRow) = span.look, span.text.utf8.count == image.cells.columns
                else { continue }
                if let index = placements.lastIndex(where: { $0.image == image && $0.screenRows.upperBound == row }) {
                    placements[index].rows = placements[index].rows.lowerBound..<imageRow + 1
                } else {
                    placements.append(
                        Placement(
                            image: image, position: Frame.Position(row: row, column: column),
                            rows: imageRow..<imageRow + 1))
                }
            }
        }
        return placements
    }

    private static func keepingCursor(_ sequences: [String]) -> String {
        sequences.joined().nonEmpty.map { "\u{1B}7" + $0 + "\u{1B}8" } ?? ""
    }

    private static func move(to position: Frame.Position) -> String {
        "\u{1B}[\(position.row + 1);\(position.column + 1)H"
    }

    /// Writes spaces over a sixel. Erasing its lines is not enough, since tmux skips that for a line with no text.
    private static func erasure(of placement: Placement) -> String {
        let rows = placement.screenRows.map { row in
            move(to: Frame.Position(row: row, column: placement.position.column))
                + .spaces(placement.image.cells.columns)
        }
        return "\u{1B}[m" + rows.joined()
    }

    private mutating func drawing(of placement: Placement) -> String {
        let (size, pixelRows) = (placement.image.size, placement.pixelRows)
        switch placement.image.content {
        case .sixel(let palette, let bands):
            let shown = bands.dropFirst((pixelRows.lowerBound + 5) / 6).prefix(pixelRows.count / 6)
            return shown.isEmpty
                ? ""
                : "\u{1B}P0;1;0q\"1;1;\(size.columns);\(shown.count * 6)\(palette)\(shown.joined(separator: "-"))\u{1B}\\"
        case .rgba(let pixels):
            let known = transmitted.first { $0.value == placement.image }?.key
            lastNumber += known == nil ? 1 : 0
            let number = known ?? lastNumber
            transmitted[number] = placement.image
            return (known == nil ? Self.transmission(of: pixels, size: size, as: number) : "")
                + Self.kitty("a=p,i=\(number),y=\(pixelRows.lowerBound),h=\(pixelRows.count),C=1")
        }
    }

    /// A capital `I` also frees the pixels.
    private mutating func removingKittyPictures(keeping kept: [PixelImage]) -> String {
        defer { transmitted = transmitted.filter { kept.contains($0.value) } }
        return transmitted.map { Self.kitty("a=d,d=\(kept.contains($1) ? "i" : "I"),i=\($0)") }.joined()
    }

    private static func transmission(of pixels: String, size: Size, as number: Int) -> String {
        var output = ""
        var rest = pixels.utf8[...]
        while !rest.isEmpty {
            let chunk = rest.prefix(kittyChunkLength)
            rest = rest[chunk.endIndex...]
            let header = output.isEmpty ? "a=t,i=\(number),f=32,s=\(size.columns),v=\(size.rows)," : ""
            output += kitty(header + "m=\(rest.isEmpty ? 0 : 1)", payload: Substring(chunk))
        }
        return output
    }

    /// `q=2` asks for no reply.
    private static func kitty(_ keys: String, payload: Substring = "") -> String {
        "\u{1B}_G\(keys),q=2\(payload.isEmpty ? "" : ";" + payload)\u{1B}\\"
    }
}
