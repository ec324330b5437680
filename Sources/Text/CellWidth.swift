import CLibc

extension StringProtocol {
    /// The terminal cells that `drawable` takes.
    package var cellWidth: Int {
        isPlainASCII ? utf8.count : unicodeScalars.reduce(0) { $0 + $1.cellWidth }
    }

    /// The text without the scalars on whose width terminals disagree, which would shift later columns.
    package var drawable: String {
        isPlainASCII ? String(self) : String(String.UnicodeScalarView(unicodeScalars.lazy.compactMap(\.drawable)))
    }

    /// The longest start that fits, cut between characters.
    package func prefix(cells limit: Int) -> SubSequence {
        var used = 0
        return prefix { character in
            used += character.cellWidth
            return used <= limit
        }
    }

    package func truncated(to cells: Int) -> String {
        guard cellWidth > cells else { return String(self) }
        return cells > 0 ? prefix(cells: cells - 1) + "…" : ""
    }

    package func padded(to cells: Int) -> String {
        String(self) + .spaces(cells - cellWidth)
    }

    package func rightAligned(in cells: Int) -> String {
        .spaces(cells - cellWidth) + self
    }

    private var isPlainASCII: Bool { utf8.allSatisfy { $0 >= 0x20 && $0 < 0x7F } }
}

extension String {
    package static func spaces(_ count: Int) -> String {
        String(repeating: " ", count: Swift.max(0, count))
    }
}

extension Character {
    package var cellWidth: Int { unicodeScalars.reduce(0) { $0 + $1.cellWidth } }
}

extension Unicode.Scalar {
    fileprivate var cellWidth: Int {
        if value >= 0x20 && value < 0x7F { return 1 }
        return isLeftOut ? 0 : abs(Int(cell_width(value)))
    }

    fileprivate var drawable: Unicode.Scalar? {
        if value >= 0x20 && value < 0x7F { return self }
        if isLeftOut { return nil }
        return cell_width(value) < 0 ? "\u{FFFD}" : self
    }

    /// Controls, soft hyphens, joiners, keycap marks, variation selectors, skin tones and tags.
    private var isLeftOut: Bool {
        switch value {
        case 0xAD, 0x200B...0x200D, 0x20E3, 0xFE0E, 0xFE0F, 0x1F3FB...0x1F3FF, 0xE0000...0xE007F: true
        default: isControl
        }
    }
}
