import NewsbellModel
import NewsbellSettings
import NewsbellWidgets

extension ThemeCatalog {
    package static var standard: ThemeCatalog {
        ThemeCatalog(themes: [("default", .standard), ("mono", .mono), ("vivid", .vivid)], roles: Role.all)
    }
}

extension Theme {
    package static var standard: Theme {
        let dim = Style(.dim)
        let bold = Style(.bold)
        let colored = Style(foreground: .accent)
        let strong = Style(.bold, foreground: .accent)
        let reversed = Style([.bold, .reverse], foreground: .accent)
        var theme = Theme([
            .detail: dim, .frame: dim, .readTitle: dim, .quote: dim,
            .selection: bold, .notice: bold, .unseenTitle: bold, .pageTitle: bold, .author: bold, .strong: bold,
            .cursor: colored, .fresh: colored, .highScore: colored, .accent: colored, .warning: colored,
            .heading: strong, .badge: strong, .alert: strong, .veryHighScore: strong, .outage: strong,
            .currentTab: reversed, .ownAuthor: reversed, .match: reversed,
            .link: Style(.underline), .emphasis: Style(.italic), .caption: Style([.dim, .italic]),
            .code: Style(foreground: .indexed(6)), .footnote: colored, .marked: Style(.reverse),
            Role(.comment): Style([.dim, .italic]),
        ])
        // Cyan, magenta, green and yellow. Blue is too dark on black, and red may be the accent.
        theme.color(Role.guides, with: [6, 5, 2, 3])
        theme.color(Self.coloredTokens, with: [5, 2, 6, 4])
        return theme
    }

    private static let coloredTokens: [Role] = [.keyword, .string, .number, .name].map(Role.init)

    /// A theme without colours.
    fileprivate static var mono: Theme {
        var theme = Theme(standard.styles.mapValues { Style($0.attributes) })
        theme.styles[.alert] = Style([.bold, .underline])
        theme.styles[.warning] = Style(.bold)
        for guide in Role.guides {
            theme.styles[guide] = Style(.dim)
        }
        return theme
    }

    /// A theme of mid-lightness colours, which are readable on both black and white.
    fileprivate static var vivid: Theme {
        let (blue, green, purple, red, teal, gold): (UInt8, UInt8, UInt8, UInt8, UInt8, UInt8) = (
            32, 28, 134, 197, 30, 136
        )
        var theme = standard
        theme.color([.heading, .currentTab, .cursor, .selection, .link], with: [blue])
        theme.color([.fresh, .badge, .unseenTitle], with: [green])
        theme.color([.author, .accent, .key], with: [purple])
        theme.color([.alert, .outage, .veryHighScore], with: [red])
        theme.color([.code], with: [teal])
        theme.color(coloredTokens, with: [purple, green, gold, blue])
        theme.color(Role.guides, with: [blue, purple, green, gold])
        theme.styles[.quote] = Style(.italic, foreground: .indexed(gold))
        return theme
    }

    /// Assigns the colours to the roles in rotation. Each role keeps its attributes.
    private mutating func color(_ roles: [Role], with colors: [UInt8]) {
        for (index, role) in roles.enumerated() {
            styles[role, default: Style()].foreground = .indexed(colors[index % colors.count])
        }
    }
}
