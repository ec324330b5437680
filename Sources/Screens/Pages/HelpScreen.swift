import Text

/// The keys of the screen below it, in as many columns as fit.
struct HelpScreen: ScreenState {
    private static let columnWidth: Int = 58

    private let subject: String
    private let bindings: [Binding]
    private var scroll: TextScroll = TextScroll()

    init(for chrome: Chrome) {
        subject = chrome.keymap.rawValue.lowercased()
        bindings = chrome.usefulBindings + Keymap.everywhere
    }

    func chrome(in scene: Scene) -> Chrome {
        Chrome(header: Line(" Keys", .strong) + Line("  " + subject, .dim), keymap: .help)
    }

    func body(in scene: Scene) -> [Line] { scroll.visible(lines(in: scene), height: scene.size.rows) }

    mutating func handle(_ action: Action, in scene: Scene) -> [Intent] {
        scroll.handle(action, lineCount: lines(in: scene).count, height: scene.size.rows) ? [] : [.pop]
    }

    private func lines(in scene: Scene) -> [Line] {
        let columns = scene.size.columns >= 78 && bindings.count > scene.size.rows ? 2 : 1
        let width = min(Self.columnWidth, scene.size.columns / columns)
        let split = (bindings.count + columns - 1) / columns
        let (left, right) = (column(bindings[..<split], width: width), column(bindings[split...], width: width))
        return (0..<max(left.count, right.count)).map { row in
            (left.dropFirst(row).first ?? Line()).padded(to: right.isEmpty ? 0 : width)
                + (right.dropFirst(row).first ?? Line())
        }
    }

    private func column(_ bindings: ArraySlice<Binding>, width: Int) -> [Line] {
        let names = bindings.map { " " + $0.keyNames.joined(separator: " ") }
        let indent = (names.map(\.cellWidth).max() ?? 0) + 2
        return zip(names, bindings).flatMap { name, binding in
            Line.wrapping(binding.summary, to: width - indent - 1).enumerated().map {
                Line($0 == 0 ? name : "", .accent).padded(to: indent) + $1
            }
        }
    }
}
