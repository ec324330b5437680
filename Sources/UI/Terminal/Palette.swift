import NewsbellWidgets

/// The colours that the terminal has.
struct Palette {
    /// An orange that can be read on both black and white.
    private static let accentOf256: Int = 166
    /// Of the basic eight, red is the nearest that shows on a light background.
    private static let accentOf8: Int = 1

    /// 0 where colours are off.
    let size: Int

    /// How many colours can be asked for by number. With direct colour, only the basic eight can.
    var indexedCount: Int { size > 256 ? 8 : size }

    /// Nil for the terminal's own colour.
    func number(of color: Style.Color) -> Int? {
        switch color {
        case .standard: nil
        case .accent where indexedCount == 256: Self.accentOf256
        case .accent: indexedCount >= 8 ? Self.accentOf8 : nil
        case .indexed(let index): index < indexedCount ? Int(index) : nil
        }
    }
}
