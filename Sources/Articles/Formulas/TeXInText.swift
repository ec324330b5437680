import NewsbellText

/// Finds the TeX that a text has between dollars or `\(` and `\)`, for a script in the browser to draw.
struct TeXInText {
    enum Piece: Equatable {
        case text(Substring)
        case formula(Substring, isDisplayed: Bool)
    }

    /// A longer search for the closing sign would make a text with many dollars slow.
    private static let longestFormula: Int = 3000
    private static let environments: [String] = ["equation", "align", "gather", "multline", "eqnarray"]

    private let text: String

    /// Nil if the text has no formula.
    static func pieces(of text: String) -> [Piece]? {
        let finder = TeXInText(text: text)
        var pieces: [Piece] = []
        var (start, position) = (text.startIndex, text.startIndex)
        while let sign = text.utf8[position...].firstIndex(where: {
            $0 == UInt8(ascii: "$") || $0 == UInt8(ascii: "\\")
        }) {
            if let (formula, end) = finder.formula(at: sign) {
                pieces += [.text(text[start..<sign]), formula]
                (start, position) = (end, end)
            } else {
                // An escaped dollar opens nothing.
                position = text.utf8.index(sign, offsetBy: text.utf8[sign...].starts(with: "\\$".utf8) ? 2 : 1)
            }
        }
        return pieces.isEmpty ? nil : pieces + [.text(text[start...])]
    }

    /// Whether this has the marks of TeX, and no words of prose.
    static func looksLikeTeX(_ source: Substring) -> Bool {
        let commands = source.split(separator: "\\", omittingEmptySubsequences: false).dropFirst().map {
            $0.prefix(while: \.isLetter)
        }
        if !commands.isEmpty { return commands.contains { $0.count > 1 } || TeXParser.formula(String(source)) != nil }
        let outsideBraces = source.split(separator: "{", omittingEmptySubsequences: false).enumerated().map {
            index, part in
            index == 0 ? part : part.drop { $0 != "}" }
        }
        let words = outsideBraces.joined(separator: " ").split { !$0.isLetter }
        let hasOperator = source.contains(where: "=^_<>+(".contains)
        let longestName = hasOperator ? 4 : source.contains(" ") ? 1 : 2
        guard words.allSatisfy({ $0.count <= longestName && $0.allSatisfy(\.isCased) }) else { return false }
        // A price is followed by words or a range, and a formula has an operator if it has a space.
        return hasOperator
            || (source.contains { $0.isLetter || $0.isNumber }
                && !(source.first?.isNumber == true && source.contains(" ")))
    }

    private func formula(at start: String.Index) -> (Piece, end: String.Index)? {
        let rest = text[start...]
        if let name = Self.environments.flatMap({ [$0, $0 + "*"] }).first(where: { rest.hasPrefix("\\begin{\($0)}") }) {
            return span(in: rest, from: "", to: "\\end{\(name)}").map {
                (.formula(text[start..<$0.end], isDisplayed: true), $0.end)
            }
        }
        if let span = span(in: rest, from: "\\(", to: "\\)") ?? span(in: rest, from: "$latex ", to: "$") {
            return (.formula(span.source, isDisplayed: false), span.end)
        }
        if let span = span(in: rest, from: "$$", to: "$$") ?? span(in: rest, from: "\\[", to: "\\]") {
            return Self.looksLikeTeX(span.source) ? (.formula(span.source, isDisplayed: true), span.end) : nil
        }
        guard let span = span(in: rest, from: "$", to: "$"), isBetweenSingleDollars(span.source, end: span.end),
            text[..<start].last.map({ !$0.isASCII || !($0.isLetter || $0.isNumber || $0 == "$") }) ?? true
        else { return nil }
        return (.formula(span.source, isDisplayed: false), span.end)
    }

    /// Prices and the variables of a shell have a space before the next dollar, or a digit or a name after it.
    private func isBetweenSingleDollars(_ source: Substring, end: String.Index) -> Bool {
        let suffix = text[end...].prefix(4).prefix { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "{") }
        let isPadded = source.first?.isWhitespace == true || source.last?.isWhitespace == true
        let isPaddedCommand =
            source.first?.isWhitespace == true && source.last?.isWhitespace == true && source.contains("\\")
        return (!isPadded || isPaddedCommand) && ["", "th", "st", "s"].contains(suffix) && Self.looksLikeTeX(source)
    }

    private func span(in rest: Substring, from opening: String, to closing: String) -> (
        source: Substring, end: String.Index
    )? {
        guard rest.utf8.starts(with: opening.utf8) else { return nil }
        let inside = rest.utf8.dropFirst(opening.utf8.count)
        var position = inside.startIndex
        for _ in 0..<Self.longestFormula where position < inside.endIndex {
            if inside[position...].starts(with: closing.utf8) {
                let source = text[inside.startIndex..<position]
                return source.allSatisfy(\.isWhitespace)
                    ? nil : (source, inside.index(position, offsetBy: closing.utf8.count))
            }
            let isEscape = inside[position...].starts(with: "\\$".utf8) || inside[position...].starts(with: "\\\\".utf8)
            position = inside.index(position, offsetBy: isEscape ? 2 : 1)
        }
        return nil
    }
}
