import Feeds

/// The digest's categories, then its country and its recency.
struct PreferencesScreen: ScreenState {
    private static let categories: [NewsCategory] = NewsCategory.allCases
    private static let countryRow: Int = categories.count
    private static let rowCount: Int = categories.count + 2

    private var preferences: NewsPreferences
    private var cursor: RowCursor = RowCursor()

    init(preferences: NewsPreferences) {
        self.preferences = preferences
    }

    func chrome(in scene: Scene) -> Chrome {
        Chrome(
            header: Line(" Digest preferences", .strong), keymap: .preferences,
            banner: scene.isShort ? nil : Line("sections, country and recency", .dim),
            idleActions: cursor.index < Self.countryRow ? [.previous, .next] : [.toggle])
    }

    func body(in scene: Scene) -> [Line] {
        cursor.lines(count: Self.rowCount, height: scene.size.rows) { index, isSelected in
            let style: Style = isSelected ? .bold : .plain
            guard index < Self.countryRow else {
                let (name, value) =
                    index == Self.countryRow
                    ? ("country", preferences.country) : ("recency", preferences.recency.rawValue)
                return Line(" \(name)  ", style) + Line("‹ ", .dim) + Line(value, .accent) + Line(" ›", .dim)
            }
            let category = Self.categories[index]
            let box = preferences.categories.contains(category) ? Line(" [x] ", .accent) : Line(" [ ] ", .dim)
            return box + Line(category.rawValue, style)
        }
    }

    mutating func handle(_ action: Action, in scene: Scene) -> [Intent] {
        if cursor.handle(action, count: Self.rowCount, height: scene.size.rows) { return [] }
        if action == .back { return [.prefer(preferences), .pop] }
        let step = action == .previous ? -1 : 1
        if cursor.index < Self.countryRow { return toggle(Self.categories[cursor.index]) }
        if cursor.index == Self.countryRow {
            preferences.country = NewsPreferences.countries.element(step, after: preferences.country)
        } else {
            preferences.recency = NewsPreferences.Recency.allCases.element(step, after: preferences.recency)
        }
        return []
    }

    private mutating func toggle(_ category: NewsCategory) -> [Intent] {
        guard preferences.categories != [category] else { return [.notice("The digest needs at least one category")] }
        let others = preferences.categories.filter { $0 != category }
        preferences.categories = others == preferences.categories ? others + [category] : others
        return []
    }
}
