package struct Style: Hashable, Sendable {
    package enum Color: Hashable, Sendable {
        case standard, accent
        /// A number from the terminal's palette, for pictures.
        case indexed(UInt8)
    }

    package var foreground: Color = .standard
    package var background: Color = .standard
    package var isBold: Bool = false
    package var isDim: Bool = false
    package var isItalic: Bool = false
    package var isUnderlined: Bool = false
    package var isReversed: Bool = false

    static let plain: Style = Style()
    static let dim: Style = Style(isDim: true)
    static let bold: Style = Style(isBold: true)
    static let italic: Style = Style(isItalic: true)
    static let link: Style = Style(isUnderlined: true)
    static let accent: Style = Style(foreground: .accent)
    static let strong: Style = Style(foreground: .accent, isBold: true)
    static let highlight: Style = Style(foreground: .accent, isBold: true, isReversed: true)
}
