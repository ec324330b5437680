import FoundationEssentials

/// A way of showing pixels in a terminal.
package enum GraphicsProtocol: Sendable {
    case kitty, sixel
}

/// What a terminal needs of a picture.
package struct Graphics: Equatable, Sendable {
    package let kind: GraphicsProtocol
    /// In pixels.
    package let cell: Size

    package init(kind: GraphicsProtocol, cell: Size) {
        self.kind = kind
        self.cell = cell
    }
}

/// A picture at full resolution. Lines hold its place with blanks, and the terminal draws it over those.
package final class PixelImage: Equatable, Sendable {
    package enum Content: Sendable {
        /// Base 64 of the rows, with four bytes to a pixel.
        case rgba(String)
        /// Each band is six pixels high.
        case sixel(palette: String, bands: [String])
    }

    package let content: Content
    /// In pixels.
    package let size: Size
    /// The size of a cell that the picture was made for.
    package let cell: Size

    /// Takes only the pixels from a program's output, so that no other sequence can reach the terminal.
    package init?(output: String, for graphics: Graphics) {
        guard
            let (content, size) = graphics.kind == .kitty
                ? Self.kittyPicture(in: output.utf8[...]) : Self.sixelPicture(in: output.utf8[...])
        else { return nil }
        self.content = content
        self.size = size
        cell = graphics.cell
    }

    package var cells: Size {
        Size(columns: (size.columns + cell.columns - 1) / cell.columns, rows: (size.rows + cell.rows - 1) / cell.rows)
    }

    package var lines: [Line] {
        (0..<cells.rows).map { Line(.spaces(cells.columns), look: .pixels(self, row: $0)) }
    }

    package static func == (left: PixelImage, right: PixelImage) -> Bool {
        left === right
    }

    private typealias Bytes = Substring.UTF8View

    private static func sequences(in output: Bytes, startingWith start: String) -> [Bytes] {
        output.split(separator: 0x1B).filter { $0.starts(with: start.utf8) }.map { $0.dropFirst(start.utf8.count) }
    }

    private static func kittyPicture(in output: Bytes) -> (Content, Size)? {
        let chunks = sequences(in: output, startingWith: "_G").map {
            $0.split(separator: UInt8(ascii: ";"), maxSplits: 1)
        }
        let keys = chunks.first?.first.map { Substring($0).split(separator: ",") } ?? []
        func number(_ key: String) -> Int? {
            keys.first { $0.hasPrefix(key) }.flatMap { UInt16($0.dropFirst(key.count)) }.map(Int.init)
        }
        // Each chunk is encoded by itself, and may end in padding.
        let pixels = chunks.compactMap { $0.count == 2 ? Data(base64Encoded: Data($0[1])) : nil }.reduce(into: Data()) {
            $0 += $1
        }
        guard number("f=") == 32, let width = number("s="), let height = number("v="),
            pixels.count == 4 * width * height, !pixels.isEmpty
        else { return nil }
        return (.rgba(pixels.base64EncodedString()), Size(columns: width, rows: height))
    }

    private static func sixelPicture(in output: Bytes) -> (Content, Size)? {
        guard let sequence = sequences(in: output, startingWith: "P").first,
            sequence.allSatisfy({ (0x20..<0x7F).contains($0) }),
            let match = Substring(sequence).prefixMatch(
                of: /[0-9;]*q"1;1;([0-9]{1,4});([0-9]{1,4})((?:#[0-9]+;2;[0-9;]+)*)/),
            let width = Int(match.1), let height = Int(match.2)
        else { return nil }
        let bands = sequence[match.range.upperBound...].split(
            separator: UInt8(ascii: "-"), omittingEmptySubsequences: false)
        return (
            .sixel(palette: String(match.3), bands: bands.prefix((height + 5) / 6).map { String(Substring($0)) }),
            Size(columns: width, rows: height)
        )
    }
}

/// A picture, in whichever form the terminal can show.
package enum DrawnPicture: Sendable {
    /// Characters with the escape sequences for their colours.
    case cells(String)
    case pixels(PixelImage)
}
