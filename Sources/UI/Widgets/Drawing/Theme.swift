/// The attributes and colours of text.
package struct Style: Hashable, Sendable {
    package enum Color: Hashable, Sendable {
        /// The terminal's default colour.
        case standard
        /// The program's accent colour, or the closest that the terminal supports.
        case accent
        case indexed(UInt8)
    }

    package struct Attributes: OptionSet, Hashable, Sendable {
        package static let bold: Attributes = Attributes(rawValue: 1)
        package static let dim: Attributes = Attributes(rawValue: 2)
        package static let italic: Attributes = Attributes(rawValue: 4)
        package static let underline: Attributes = Attributes(rawValue: 8)
        package static let reverse: Attributes = Attributes(rawValue: 16)

        package let rawValue: UInt8

        package init(rawValue: UInt8) {
            self.rawValue = rawValue
        }
    }

    package var attributes: Attributes
    package var foreground: Color
    package var background: Color

    package init(_ attributes: Attributes = [], foreground: Color = .standard, background: Color = .standard) {
        self.attributes = attributes
        self.foreground = foreground
        self.background = background
    }

    /// Returns this style with the other's attributes added. The other's colours win unless they are `standard`.
    func adding(_ other: Style) -> Style {
        Style(
            attributes.union(other.attributes),
            foreground: other.foreground == .standard ? foreground : other.foreground,
            background: other.background == .standard ? background : other.background)
    }
}

/// The style of each role. A role without an entry is drawn plain.
package struct Theme: Equatable, Sendable {
    package var styles: [Role: Style]

    package init(_ styles: [Role: Style] = [:]) {
        self.styles = styles
    }

    package func style(of look: Span.Look) -> Style {
        switch look {
        case .role(let role): style(of: role)
        case .nested(let inner, let outer): style(of: outer).adding(style(of: inner))
        case .exact(let style): style
        case .pixels: Style()
        }
    }

    private func style(of role: Role) -> Style {
        styles[role] ?? Style()
    }
}
