import NewsbellMarkup
import NewsbellModel
import NewsbellText

/// What a highlighting program has made of some code. The program's text is only compared with the code, and never shown.
package struct ColoredCode: Equatable, Sendable {
    private struct Stretch: Equatable {
        let byteCount: Int
        let token: CodeToken?
    }

    private static let highlightClasses: [Substring: CodeToken] = [
        "kwa": .keyword, "kwb": .keyword, "kwc": .keyword, "ppc": .keyword, "kwd": .name, "str": .string,
        "sng": .string,
        "pps": .string, "esc": .number, "num": .number, "slc": .comment, "com": .comment,
    ]
    /// The colours of bat's theme `base16`, which are numbered by what they are for.
    private static let batColors: [Substring: CodeToken] = [
        "35": .keyword, "32": .string, "38;5;9": .number, "38;5;8": .comment, "34": .name, "33": .name,
    ]

    private let stretches: [Stretch]

    /// Reads the output of `highlight --out-format=html --fragment`. Nil unless its text is the code.
    package init?(highlightOutput html: String, code: String) {
        var open: [CodeToken?] = []
        let pieces = html.unicodeScalars.split(separator: "<", omittingEmptySubsequences: false).enumerated().map {
            index, piece in
            let tag = Substring(index == 0 ? piece.prefix(0) : piece.prefix { $0 != ">" })
            if tag.hasPrefix("span") {
                open.append(Self.highlightClasses[tag.dropLast().suffix(3)])
            } else if tag == "/span" {
                _ = open.popLast()
            }
            let text = index == 0 ? piece : piece[tag.endIndex...].dropFirst()
            return (String(text).decodingEntities, open.last ?? nil)
        }
        self.init(pieces: pieces, code: code)
    }

    /// Reads the output of `bat --theme=base16`. Nil unless its text is the code.
    package init?(batOutput output: String, code: String) {
        let pieces = output.unicodeScalars.split(separator: "\u{1B}", omittingEmptySubsequences: false).enumerated().map
        { index, piece in
            guard index > 0 else { return (String(piece), CodeToken?.none) }
            let codes = piece.dropFirst().prefix { ("0"..."9").contains($0) || $0 == ";" }
            return (String(piece[codes.endIndex...].dropFirst()), Self.batColors[Substring(codes)])
        }
        self.init(pieces: pieces, code: code)
    }

    private init?(pieces: [(text: String, token: CodeToken?)], code: String) {
        let printed = pieces.map(\.text).joined().utf8
        guard printed.starts(with: code.utf8),
            printed.dropFirst(code.utf8.count).allSatisfy({ $0 == UInt8(ascii: "\n") })
        else { return nil }
        stretches = pieces.filter { !$0.text.isEmpty }.map { Stretch(byteCount: $0.text.utf8.count, token: $0.token) }
    }

    /// The code's runs, split where the colour changes. Links stay as they are.
    package func applied(to runs: [Document.Run]) -> [Document.Run] {
        var colored: [Document.Run] = []
        var rest = stretches[...]
        var usedCount = 0
        for run in runs {
            var bytes = run.text.utf8[...]
            while !bytes.isEmpty, let stretch = rest.first {
                let piece = bytes.prefix(stretch.byteCount - usedCount)
                bytes = bytes[piece.endIndex...]
                usedCount += piece.count
                if usedCount == stretch.byteCount { (rest, usedCount) = (rest.dropFirst(), 0) }
                if run.address == nil {
                    colored.append(
                        Document.Run(
                            String(decoding: piece, as: UTF8.self), style: stretch.token.map { .token($0) } ?? run.style
                        ))
                }
            }
            colored += run.address == nil ? [] : [run]
        }
        return colored
    }
}
