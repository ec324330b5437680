import Feeds
import Text

/// A choice among a comment's links, or among the categories of headlines.
struct PickerScreen: ScreenState {
    private let options: [String]
    private let keymap: Keymap
    private var cursor: RowCursor

    init(links: [String]) {
        (options, keymap, cursor) = (links, .links, RowCursor())
    }

    init(category: NewsCategory) {
        (options, keymap) = (NewsCategory.allCases.map(\.rawValue), .categories)
        cursor = RowCursor(index: NewsCategory.allCases.firstIndex(of: category) ?? 0)
    }

    func chrome(in scene: Scene) -> Chrome {
        let choice = options[cursor.index]
        let isCut = choice.cellWidth > scene.size.columns - 3
        return Chrome(
            header: Line(keymap == .links ? " Links" : " Headlines", .strong), keymap: keymap,
            status: isCut ? [Line(choice, .dim)] : [])
    }

    func body(in scene: Scene) -> [Line] {
        cursor.lines(count: options.count, height: scene.size.rows) { index, isSelected in
            Line(" " + options[index], isSelected ? .bold : .plain).truncated(to: scene.size.columns - 2)
        }
    }

    mutating func handle(_ action: Action, in scene: Scene) -> [Intent] {
        if cursor.handle(action, count: options.count, height: scene.size.rows) { return [] }
        let choice = options[cursor.index]
        switch action {
        case .accept where keymap == .links: return [.pop, .effect(.open(choice))]
        case .accept: return [.pop, .showCategory(NewsCategory.allCases[cursor.index])]
        case .copyLink: return [.pop, .effect(.copy(choice))]
        default: return [.pop]
        }
    }
}
