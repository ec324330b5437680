import NewsbellWidgets

/// The colours that the terminal supports.
struct Palette {
    /// An orange that can be read on both black and white.
    private static let accentOf256: Int = 166
    /// Of the basic eight colours, red is the closest to orange that is readable on a light background.
    private static let accentOf8: Int = 1

    /// The number of colours, or 0 if colours are off.
    let size: Int

    /// The number of indexed colours. A direct-colour terminal indexes only the basic eight.
    var indexedCount: Int { size > 256 ? 8 : size }

    /// Returns the colour's index, or nil for the terminal's default colour.
    func number(of color: Style.Color) -> Int? {
        switch color {
        case .standard: nil
        case .accent where indexedCount == 256: Self.accentOf256
        case .accent: indexedCount >= 8 ? Self.accentOf8 : nil
        case .indexed(let index): index < indexedCount ? Int(index) : nil
        }
    }
}
