import NewsbellPlatform

// The width functions extend `String` rather than `StringProtocol`, because other modules would call a generic
// version unspecialised, for every piece of text on the screen.
extension String {
    package static func spaces(_ count: Int) -> String {
        String(repeating: " ", count: Swift.max(0, count))
    }

    /// The terminal cells that `drawable` takes.
    package var cellWidth: Int {
        if isPlainASCII {
            return utf8.count
        }
        return unicodeScalars.reduce(0) { $0 + $1.cellWidth }
    }

    /// The text without the scalars on whose width terminals disagree, which would shift later columns.
    package var drawable: String {
        if isPlainASCII || unicodeScalars.allSatisfy({ $0.drawable == $0 }) {
            return self
        }
        return String(UnicodeScalarView(unicodeScalars.compactMap(\.drawable)))
    }

    /// The longest prefix that fits, cut between characters.
    package func prefix(cells limit: Int) -> Substring {
        self[...].prefix(cells: limit)
    }

    /// At most `cells` wide, with an ellipsis where it was cut.
    package func truncated(to cells: Int) -> String {
        guard cellWidth > cells else { return self }
        guard cells > 0 else { return "" }
        return prefix(cells: cells - 1) + "…"
    }

    package func padded(to cells: Int) -> String {
        self + .spaces(cells - cellWidth)
    }

    private var isPlainASCII: Bool {
        utf8.allSatisfy { $0 >= 0x20 && $0 < 0x7F }
    }
}

extension Substring {
    func prefix(cells limit: Int) -> Substring {
        var used = 0
        return prefix { character in
            used += character.unicodeScalars.reduce(0) { $0 + $1.cellWidth }
            return used <= limit
        }
    }
}

extension Unicode.Scalar {
    private static let replacement: Unicode.Scalar = "\u{FFFD}"

    fileprivate var cellWidth: Int {
        if isKnownNarrow { return 1 }
        if isLeftOut { return 0 }
        // An unknown scalar is drawn as the replacement character, which takes one cell.
        return Platform.cellWidth(of: self) ?? 1
    }

    fileprivate var drawable: Unicode.Scalar? {
        if isKnownNarrow { return self }
        if isLeftOut { return nil }
        return Platform.cellWidth(of: self) == nil ? Self.replacement : self
    }

    /// ASCII and box drawing, which make up most of any screen.
    private var isKnownNarrow: Bool {
        switch value {
        case 0x20..<0x7F, 0x2500..<0x25A0: true
        default: false
        }
    }

    /// Controls, soft hyphens, joiners, keycap marks, variation selectors, skin tones and tags.
    private var isLeftOut: Bool {
        switch value {
        case 0xAD, 0x200B...0x200D, 0x20E3, 0xFE0E, 0xFE0F, 0x1F3FB...0x1F3FF, 0xE0000...0xE007F: true
        default: isControl
        }
    }
}
