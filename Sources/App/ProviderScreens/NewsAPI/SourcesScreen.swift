import NewsbellModel
import NewsbellNewsAPI
import NewsbellScreens
import NewsbellText
import NewsbellWidgets

extension KeyContext {
    fileprivate static let sources: KeyContext = KeyContext("Sources", takesText: true)
}

/// The list of NewsAPI's publishers. Filtering by country and name is local, and costs no request.
struct SourcesScreen: Screen {
    typealias Publishers = Result<[Publisher], Failure>

    static let keys: Keymap.Section = Keymap.Section(
        .sources,
        [
            Binding([.up], .up, "Up"),
            Binding([.down], .down, "Down"),
            Binding([.pageUp], .pageUp, "Page up"),
            Binding([.pageDown], .pageDown, "Page down"),
            Binding([.enter], .accept, "The publisher's page", hint: "open"),
            Binding([.tab], .next, "Next country", hint: "country"),
            Binding([.backTab], .previous, "Previous country"),
            .cancel,
        ])

    private let load: Load<Publishers>
    /// Nil while loading.
    private var result: Publishers?
    /// Nil for all countries.
    private var country: String?
    private var editor: LineEditor = LineEditor()
    private var cursor: RowCursor = RowCursor()

    init(country: String, fetch: @escaping @Sendable () async -> Publishers) {
        self.country = country
        load = Load { channel in
            channel.deliver(await fetch())
            for await _ in channel.refreshes {
                channel.deliver(await fetch())
            }
        }
    }

    var loads: [any BackgroundLoad] { [load] }

    private var all: [Publisher] { (try? result?.get()) ?? [] }
    /// True if no publisher in the chosen country matches, in which case all countries are searched.
    private var isWidened: Bool { !all.isEmpty && all.matching(editor.text, country: country).isEmpty }
    private var matches: [Publisher] { all.matching(editor.text, country: isWidened ? nil : country) }

    func chrome(in context: ScreenContext) -> Chrome {
        let field = editor.field(prompt: Line(" Sources ", .heading), width: context.size.columns)
        var chrome = Chrome(field: field, keys: .sources)
        chrome.banner = Line(scope)
        if !all.isEmpty {
            chrome.status.append(Line("\(matches.count) of \(all.count)", .detail))
        }
        if !all.isEmpty && editor.text.isEmpty {
            chrome.status.append(Line("type to narrow", .detail))
        }
        return chrome
    }

    private var scope: String {
        guard let country else { return "all countries" }
        return isWidened ? "none in \(country), so all countries" : "country: \(country)"
    }

    func body(in context: ScreenContext) -> [Line] {
        switch result {
        case nil:
            return context.placeholder(["Loading…"])
        case .failure(let failure) where failure.isOutage:
            return context.placeholder(
                ["NewsAPI is not answering: \(failure.sentence).", "\(keyOf: .accept) tries again."], keys: .sources)
        case .failure(let failure):
            return context.placeholder(["\(failure.sentence)."])
        case .success:
            return rows(of: matches, in: context)
        }
    }

    private func rows(of publishers: [Publisher], in context: ScreenContext) -> [Line] {
        guard !publishers.isEmpty else { return context.placeholder(["No publisher matches.", "Try fewer letters."]) }
        let nameWidth = min(30, context.size.columns - 18)
        return cursor.lines(count: publishers.count, size: context.size) { index, isSelected in
            let publisher = publishers[index]
            let name = Line(" " + publisher.name, isSelected ? .selection : .text).padded(to: nameWidth)
            let country = Line(publisher.country ?? "", .detail).padded(to: 4)
            return name + .spaces(2) + country + Line(publisher.category ?? "", .detail)
        }
    }

    mutating func update(in context: ScreenContext) -> [Intent] {
        result = load.takeNewest() ?? result
        return []
    }

    mutating func type(_ key: Key, in context: ScreenContext) {
        editor.handle(key)
        cursor = RowCursor()
    }

    mutating func click(line: Int, in context: ScreenContext) -> Action? {
        cursor.click(line: line, count: matches.count, height: context.size.rows) ? .accept : nil
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        let matches = matches
        if cursor.handle(action, count: matches.count, height: context.size.rows) { return [] }
        switch action {
        case .next, .previous:
            let countries: [String?] = [nil] + Set(all.compactMap(\.country)).sorted()
            country = countries.element(action == .next ? 1 : -1, after: country)
            cursor = RowCursor()
            return []
        case .accept:
            if case .failure = result {
                result = nil
                return [.effect(.refresh(LoadID(load)))]
            }
            guard matches.indices.contains(cursor.index) else { return [] }
            return [.open(PublisherScreen(publisher: matches[cursor.index]))]
        default:
            return [.close]
        }
    }
}
