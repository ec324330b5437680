import NewsbellWidgets

/// Turns a picture into coloured characters, or into pixels for the terminal.
package struct Chafa: Sendable {
    package enum Failure: Error { case notInstalled, notAPicture, tooSlow }

    private let converter: Converter

    package init(desktop: Desktop) {
        converter = Converter(desktop: desktop, timeout: 8)
    }

    /// Returns text with SGR colour codes, at most `columns` by `rows` cells, for a terminal with `colors` colours.
    /// Cancelling the task ends the process.
    package func render(_ picture: [UInt8], columns: Int, rows: Int, colors: Int) async throws(Failure) -> String {
        let arguments = [
            "chafa", "--format=symbols", "--animate=off", "--polite=on", "--optimize=0", "--threads=1",
            "--colors=\(colors >= 256 ? 240 : 8)", "--symbols=space+solid+half", "--size=\(columns)x\(rows)", "-",
        ]
        switch await converter.run(arguments, input: picture) {
        case .finished(let output) where !output.isEmpty: return output
        case .finished, .failed: throw .notAPicture
        case .notInstalled: throw .notInstalled
        case .aborted: throw .tooSlow
        }
    }

    /// The picture at the terminal's own resolution, at most `size` cells large. Nil if chafa cannot make it.
    package func pixels(of picture: [UInt8], in size: Size, for graphics: Graphics) async -> PixelImage? {
        let room = Size(columns: size.columns * graphics.cell.columns, rows: size.rows * graphics.cell.rows)
        // chafa counts in cells. Without a terminal, its versions assume one of these sizes for them.
        for assumed in [Size(columns: 8, rows: 8), Size(columns: 10, rows: 20)] {
            let arguments = [
                "chafa", "--format=" + (graphics.kind == .kitty ? "kitty" : "sixels"), "--animate=off", "--polite=on",
                "--threads=1",
                "--font-ratio=\(assumed.columns)/\(assumed.rows)",
                "--size=\(room.columns / assumed.columns)x\(room.rows / assumed.rows)",
                // Pages draw their transparent pictures for a white ground.
                "--bg=white", "--threshold=1", "-",
            ]
            guard case .finished(let output) = await converter.run(arguments, input: picture),
                let image = PixelImage(output: output, for: graphics)
            else { return nil }
            if image.size.columns <= room.columns, image.size.rows <= room.rows { return image }
        }
        return nil
    }
}
