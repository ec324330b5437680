import Feeds

/// NewsAPI's publishers, narrowed here by country and name, with no further request.
struct SourcesScreen: ScreenState {
    /// Nil while loading.
    var publishers: Result<[Publisher], Failure>?
    /// Nil for all countries.
    private var country: String?
    private var editor: LineEditor = LineEditor()
    private var cursor: RowCursor = RowCursor()

    init(country: String) {
        self.country = country
    }

    private var all: [Publisher] { (try? publishers?.get()) ?? [] }
    private var matches: [Publisher] { all.matching(editor.text, country: isWidened ? nil : country) }
    /// Where the country has no match, the others' are shown.
    private var isWidened: Bool { !all.isEmpty && all.matching(editor.text, country: country).isEmpty }

    func chrome(in scene: Scene) -> Chrome {
        let field = editor.field(prompt: Line(" Sources ", .strong), width: scene.size.columns)
        let status =
            all.isEmpty
            ? []
            : [Line("\(matches.count) of \(all.count)", .dim)]
                + (editor.text.isEmpty ? [Line("type to narrow", .dim)] : [])
        return Chrome(
            header: field.line, keymap: .sources, cursor: field.cursor,
            banner: Line(
                country.map { isWidened ? "none in \($0), so all countries" : "country: \($0)" } ?? "all countries"),
            status: status)
    }

    func body(in scene: Scene) -> [Line] {
        guard let publishers else { return .message(["Loading…"], in: scene) }
        if case .failure(let failure) = publishers {
            return .message(
                failure.isOutage
                    ? ["NewsAPI is not answering: \(failure.sentence).", "Enter tries again."]
                    : [failure.sentence + "."], in: scene)
        }
        let matches = matches
        guard !matches.isEmpty else {
            return .message(["No publisher matches.", "Try fewer letters."], in: scene)
        }
        return cursor.lines(count: matches.count, height: scene.size.rows) { index, isSelected in
            let publisher = matches[index]
            let name = Line(" " + publisher.name, isSelected ? .bold : .plain).padded(
                to: min(30, scene.size.columns - 18))
            return name + .spaces(2) + Line(publisher.country ?? "", .dim).padded(to: 4)
                + Line(publisher.category ?? "", .dim)
        }
    }

    mutating func type(_ key: Key, in scene: Scene) {
        editor.handle(key)
        cursor = RowCursor()
    }

    mutating func handle(_ action: Action, in scene: Scene) -> [Intent] {
        let matches = matches
        if cursor.handle(action, count: matches.count, height: scene.size.rows) { return [] }
        switch action {
        case .next, .previous:
            let countries: [String?] = [nil] + Set(all.compactMap(\.country)).sorted()
            (country, cursor) = (countries.element(action == .next ? 1 : -1, after: country), RowCursor())
            return []
        case .accept:
            if case .failure = publishers {
                publishers = nil
                return [.effect(.loadPublishers)]
            }
            return matches.indices.contains(cursor.index)
                ? [.push(PublisherScreen(publisher: matches[cursor.index]))] : []
        default: return [.pop]
        }
    }
}
