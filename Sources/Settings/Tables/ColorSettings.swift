import NewsbellModel
import NewsbellText
import NewsbellWidgets

/// The themes to choose from, and the roles that they style.
package struct ThemeCatalog: Sendable {
    /// The first is the default.
    package let themes: [(name: String, theme: Theme)]
    package let roles: [Role]

    package init(themes: [(name: String, theme: Theme)], roles: [Role]) {
        self.themes = themes
        self.roles = roles
    }
}

extension Setting {
    static func theme(_ catalog: ThemeCatalog) -> Setting {
        let names = catalog.themes.map(\.name)
        return Setting(
            name: "theme", placeholder: names.joined(separator: "|"), summary: "The colours", defaultValue: names.first,
            choices: names
        ) { value, draft throws(UsageError) in
            guard let chosen = catalog.themes.first(where: { $0.name == value.lowercased() }) else {
                throw UsageError(expected: "one of " + names.joined(separator: ", "), found: value)
            }
            draft.values.theme = chosen.theme
            return []
        }
    }

    static func color(_ catalog: ThemeCatalog) -> Setting {
        let roles = catalog.roles.map(\.name)
        return Setting(
            name: "color", placeholder: "STYLE",
            summary: "ROLE [COLOR] [on COLOR] [bold dim italic underline reverse]; repeatable",
            choices: roles, example: "title cyan bold", laterWords: Style.words, clearValues: { $0.styles = [:] },
            read: { value, draft throws(UsageError) in
                let words = value.lowercased().split { $0 == " " || $0 == "," }.map(String.init)
                guard let role = words.first, roles.contains(role) else {
                    let advice =
                        roles.nearest(to: words.first ?? "").map { "did you mean \($0)?" }
                        ?? "`newsbell config` lists them"
                    throw UsageError("there is no role \"\((words.first ?? "").limited(to: 24))\"; \(advice)")
                }
                draft.styles[Role(role)] = try Style(words: words.dropFirst())
                return []
            })
    }
}

extension Style {
    private static let colorNames: [String] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"]
    private static let attributeNames: KeyValuePairs<String, Attributes> = [
        "bold": .bold, "dim": .dim, "italic": .italic, "underline": .underline, "reverse": .reverse,
    ]

    fileprivate static var words: [String] { colorNames + ["default", "on"] + attributeNames.map(\.key) }

    fileprivate init(words: ArraySlice<String>) throws(UsageError) {
        self.init()
        var rest = words
        while let word = rest.popFirst() {
            if let attribute = Self.attributeNames.first(where: { $0.key == word }) {
                attributes.insert(attribute.value)
            } else if word == "on" {
                background = try Self.color(named: rest.popFirst() ?? "")
            } else {
                foreground = try Self.color(named: word)
            }
        }
    }

    private static func color(named name: String) throws(UsageError) -> Color {
        if name == "default" { return .standard }
        if name == "gray" || name == "grey" { return .indexed(8) }
        if let number = UInt8(name) { return .indexed(number) }
        let isBright = name.hasPrefix("bright")
        guard let index = colorNames.firstIndex(of: String(name.trimmingPrefix("bright").trimmingPrefix("-"))) else {
            throw UsageError(
                expected:
                    "a colour (\(colorNames.joined(separator: ", ")), bright-red and so on, or 0-255) or an attribute",
                found: name)
        }
        return .indexed(UInt8(index + (isBright ? 8 : 0)))
    }
}
