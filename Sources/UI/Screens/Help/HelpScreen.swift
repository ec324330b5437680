import NewsbellSettings
import NewsbellText
import NewsbellWidgets

extension KeyContext {
    fileprivate static let help: KeyContext = KeyContext("Help")
}

/// Lists the underlying screen's keys, grouped by purpose, and its signs, in as many columns as fit.
struct HelpScreen: Screen {
    static let keys: Keymap.Section = Keymap.Section(
        .help,
        [Binding].movement.without([.pageDown]) + [
            Binding([.pageDown, " "], .pageDown, "Page down", hint: "more"),
            Binding(["q", .escape, "?"], .back, "Back", hint: "back"),
        ])

    private static let widestColumn: Int = 58
    private static let narrowestColumn: Int = 39

    private let subject: Chrome
    private var scroll: TextScroll = TextScroll()

    init(for subject: Chrome) {
        self.subject = subject
    }

    func chrome(in context: ScreenContext) -> Chrome {
        Chrome(header: Line(" Keys", .heading) + Line("  " + subject.keys.title.lowercased(), .detail), keys: .help)
    }

    func body(in context: ScreenContext) -> [Line] {
        scroll.visible(lines(in: context), height: context.size.rows)
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        let hasScrolled = scroll.handle(action, lineCount: lines(in: context).count, height: context.size.rows)
        return hasScrolled ? [] : [.close]
    }

    private func lines(in context: ScreenContext) -> [Line] {
        let columnCount = min(3, max(1, context.size.columns / Self.narrowestColumn))
        let width = min(Self.widestColumn, context.size.columns / columnCount)
        let groups = groups(in: context.configuration.keymap).map { $0.lines(width: width) }

        // Fill each column with whole groups until it has about its share of the lines.
        let share = groups.asParagraphs.count / columnCount
        var columns: [[Line]] = [[]]
        for group in groups {
            let filled = columns[columns.count - 1]
            if filled.count + group.count / 2 > share, !filled.isEmpty, columns.count < columnCount {
                columns.append(group)
            } else {
                columns[columns.count - 1] = [filled, group].asParagraphs
            }
        }
        let height = columns.map(\.count).max() ?? 0
        let fitted = columns.map { $0.fitted(toRows: height) }
        return (0..<height).map { row in fitted.map { $0[row].padded(to: width) }.joined(by: Line()) }
    }

    private func groups(in keymap: Keymap) -> [HelpGroup] {
        let bindings = subject.usefulBindings(in: keymap) + keymap.everywhere
        let titles: [String?] = bindings.compactMap(\.group).withoutRepeats + [nil]
        let keyGroups = titles.map { title in
            let rows = bindings.filter { $0.group == title }.descriptions.map { key in
                HelpGroup.Row(label: Line(key.keyNames.joined(separator: " "), .accent), meaning: key.summary)
            }
            return HelpGroup(title: title ?? "Other keys", rows: rows)
        }
        let signs = HelpGroup(
            title: "Signs", rows: subject.signs.map { HelpGroup.Row(label: $0.look, meaning: $0.meaning) })
        let basics = subject.basics.map { basic in
            let keys = basic.actions.compactMap { action in bindings.first { $0.action == action }?.keys.first?.name }
            return HelpGroup.Row(label: Line(keys.joined(separator: " "), .accent), meaning: basic.meaning)
        }
        return ([HelpGroup(title: "Start here", rows: basics)] + keyGroups + [signs]).filter { !$0.rows.isEmpty }
    }
}
