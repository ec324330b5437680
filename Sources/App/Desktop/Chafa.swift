/// Turns a picture into coloured characters.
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

}
