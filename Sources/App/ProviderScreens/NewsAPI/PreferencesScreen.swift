import NewsbellModel
import NewsbellNewsAPI
import NewsbellScreens
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

extension KeyContext {
    fileprivate static let preferences: KeyContext = KeyContext("Digest preferences")
}

/// Edits the digest's categories, country and recency.
struct PreferencesScreen: Screen {
    private enum Row {
        case category(NewsCategory)
        case country
        case recency
    }

    static let keys: Keymap.Section = Keymap.Section(
        .preferences,
        .movement + [
            Binding([" "], .toggle, "Include or leave out a category", hint: "toggle"),
            Binding(
                [.left, "h"], .previous, "Previous country or recency", hint: Binding.Hint("change", sharedWith: .next)),
            Binding([.right, "l"], .next, "Next country or recency"),
            Binding([.escape], .back, "Go back without saving", hint: "cancel"),
            Binding([.enter, "q"], .accept, "Save and go back", hint: Binding.Hint("done", .essential)),
            .help,
        ])

    private static let rows: [Row] = NewsCategory.allCases.map(Row.category) + [.country, .recency]

    private var preferences: NewsPreferences
    private var cursor: RowCursor = RowCursor()

    init(preferences: NewsPreferences) {
        self.preferences = preferences
    }

    func chrome(in context: ScreenContext) -> Chrome {
        var chrome = Chrome(title: "Digest preferences", keys: .preferences)
        if !context.isShort {
            chrome.banner = Line("sections, country and recency", .detail)
        }
        switch Self.rows[cursor.index] {
        case .category: chrome.idleActions = [.previous, .next]
        case .country, .recency: chrome.idleActions = [.toggle]
        }
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        cursor.lines(count: Self.rows.count, size: context.size) { index, isSelected in
            line(of: Self.rows[index], role: isSelected ? .selection : .text)
        }
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        if cursor.handle(action, count: Self.rows.count, height: context.size.rows) { return [] }
        switch action {
        case .back:
            return [.close]
        case .accept:
            var options = context.configuration.feeds.options
            preferences.write(to: &options)
            return [.setOptions(options), .close]
        default:
            return change(Self.rows[cursor.index], step: action == .previous ? -1 : 1)
        }
    }

    private func line(of row: Row, role: Role) -> Line {
        switch row {
        case .category(let category):
            let box = preferences.categories.contains(category) ? Line(" [x] ", .accent) : Line(" [ ] ", .detail)
            return box + Line(category.rawValue, role)
        case .country:
            return Line(" country  ", role) + Self.dial(preferences.country)
        case .recency:
            return Line(" recency  ", role) + Self.dial(preferences.recency.rawValue)
        }
    }

    private static func dial(_ value: String) -> Line {
        Line("‹ ", .detail) + Line(value, .accent) + Line(" ›", .detail)
    }

    private mutating func change(_ row: Row, step: Int) -> [Intent] {
        switch row {
        case .category(let category) where preferences.categories == [category]:
            return [.remark("The digest needs at least one category")]
        case .category(let category) where preferences.categories.contains(category):
            preferences.categories.removeAll { $0 == category }
        case .category(let category):
            preferences.categories.append(category)
        case .country:
            preferences.country = NewsPreferences.countries.element(step, after: preferences.country)
        case .recency:
            preferences.recency = NewsPreferences.Recency.allCases.element(step, after: preferences.recency)
        }
        return []
    }
}
