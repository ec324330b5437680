import NewsbellModel
import NewsbellText
import NewsbellWidgets

extension [Document.Run] {
    /// Wraps the runs at spaces and at their own line breaks.
    func wrapped(role: Role, width: DocumentView.Width) -> [Line] {
        let longestWord = contains { $0.address != nil } ? width.links : 0
        return [Line](lines(role: role) { $0.lineRanges(width: width.prose, longestWord: longestWord) }.joined())
    }

    /// With a tab stop at every fourth column.
    var expandingTabs: [Document.Run] {
        guard contains(where: { $0.text.utf8.contains(UInt8(ascii: "\t")) }) else { return self }
        var column = 0
        return map { run in
            let pieces = run.text.map { character in
                let piece = character == "\t" ? .spaces(4 - column % 4) : String(character)
                column = character == "\n" ? 0 : column + piece.cellWidth
                return piece
            }
            return Document.Run(pieces.joined(), style: run.style)
        }
    }

    /// Splits the text at newlines, and then splits each line into the ranges that `cut` returns.
    func lines(role: Role, cut: (String) -> [Range<String.Index>]) -> [[Line]] {
        var cutter = RunCutter(runs: self, role: role)
        var start = 0
        return text.utf8.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false).map { bytes in
            defer { start += bytes.count + 1 }
            let line = String(Substring(bytes))
            return cut(line).map { range in
                let part = line.byteRange(of: range)
                return cutter.line(bytes: start + part.lowerBound..<start + part.upperBound)
            }
        }
    }
}

/// Slices a block's runs into lines, from start to end. Each slice keeps the style of its run.
private struct RunCutter {
    private let role: Role
    private var runs: ArraySlice<Document.Run>
    /// The byte offset of the first remaining run in the block's text.
    private var runStart: Int = 0

    init(runs: [Document.Run], role: Role) {
        self.runs = runs[...]
        self.role = role
    }

    mutating func line(bytes wanted: Range<Int>) -> Line {
        var line = Line()
        while let run = runs.first {
            let runEnd = runStart + run.text.utf8.count
            let overlap = wanted.clamped(to: runStart..<runEnd)
            let piece = run.text.utf8.dropFirst(overlap.lowerBound - runStart).prefix(overlap.count)
            line += Line(String(decoding: piece, as: UTF8.self), look: look(of: run), link: run.address)

            guard runEnd < wanted.upperBound else { break }
            runs.removeFirst()
            runStart = runEnd
        }
        return line
    }

    private func look(of run: Document.Run) -> Span.Look {
        switch run.style {
        case .plain: .role(role)
        case .emphasis: .nested(.emphasis, within: role)
        case .strong: .nested(.strong, within: role)
        case .code, .inlinePicture: .nested(.code, within: role)
        case .link: .nested(.link, within: role)
        case .linkNumber: .role(.detail)
        case .formula: .nested(.formula, within: role)
        case .footnote: .role(.footnote)
        case .token(let token): .nested(Role(token), within: role)
        }
    }
}

extension String {
    fileprivate func byteRange(of range: Range<Index>) -> Range<Int> {
        utf8.distance(from: startIndex, to: range.lowerBound)..<utf8.distance(from: startIndex, to: range.upperBound)
    }
}
