import Settings
import TerminalUI
import Text

extension KeyContext {
    fileprivate static let help: KeyContext = KeyContext("Help")
}

/// The keys of the screen below it, in two columns where one would not fit.
struct HelpScreen: Screen {
    static let keys: Keymap.Section = Keymap.Section(
        .help, .movement + [Binding(["q", .escape, "?"], .back, "Back", hint: "back")])

    private static let widestColumn: Int = 58
    private static let narrowestForTwoColumns: Int = 78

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
        let keymap = context.configuration.keymap
        let rows = (subject.usefulBindings(in: keymap) + keymap.everywhere).descriptions
        guard context.size.columns >= Self.narrowestForTwoColumns, rows.count > context.size.rows else {
            return column(rows[...], width: min(Self.widestColumn, context.size.columns))
        }
        let width = min(Self.widestColumn, context.size.columns / 2)
        let half = (rows.count + 1) / 2
        let left = column(rows[..<half], width: width)
        let right = column(rows[half...], width: width)
        let height = max(left.count, right.count)
        return zip(left.fitted(toRows: height), right.fitted(toRows: height)).map { $0.padded(to: width) + $1 }
    }

    private func column(_ rows: ArraySlice<KeyDescription>, width: Int) -> [Line] {
        let names = rows.map { Line(" " + $0.keyNames.joined(separator: " "), .accent) }
        let indent = (names.map(\.width).max() ?? 0) + 2
        return zip(names, rows).flatMap { name, row in
            Line.wrapping(row.summary, to: width - indent - 1).enumerated().map { index, line in
                (index == 0 ? name : Line()).padded(to: indent) + line
            }
        }
    }
}
