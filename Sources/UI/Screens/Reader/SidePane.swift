import NewsbellModel
import NewsbellPlatform
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

/// Decides whether there is a pane beside the list, and keeps the selected story's page at the bottom of its stack.
struct SidePane {
    private enum Choice: Equatable {
        case page(StoryPage)
        case off
    }

    private struct Subject: Equatable {
        let page: StoryPage
        let story: StoryID
    }

    /// With fewer columns, both panes would be too narrow to read.
    static let leastColumns: Int = 80
    private static let automaticColumns: Int = 160
    /// How long the cursor must stay on a story before its page loads. The delay is longer than the repeat interval of
    /// a held key.
    private static let restBeforeLoading: Seconds = 0.25

    /// The choice that the user made by key, which overrides the setting.
    private var choice: Choice?
    private var subject: Subject?
    private(set) var screen: ScreenID?
    /// When the screen's loads may start.
    private(set) var loadsAt: Instant = .distantPast

    /// Returns nil if there should be no side pane.
    func page(setting: SplitMode, columns: Int) -> StoryPage? {
        guard columns >= Self.leastColumns else { return nil }
        switch (choice, setting) {
        case (.page(let page), _): return page
        case (.off, _), (nil, .off): return nil
        case (nil, .on): return .comments
        case (nil, .auto): return columns >= Self.automaticColumns ? .comments : nil
        }
    }

    mutating func advance(from page: StoryPage?) {
        switch page {
        case nil: choice = .page(.comments)
        case .comments, .summary: choice = .page(.article)
        case .article: choice = .off
        }
    }

    /// Shows a blank pane if there is no story, so that the list keeps its width.
    mutating func show(
        _ page: StoryPage, of story: Story?, in navigator: inout Navigator<any Screen>, context: ScreenContext
    ) {
        let newSubject = story.map { Subject(page: page.available(for: $0), story: $0.id) }
        guard screen == nil || newSubject != subject else { return }

        close(in: &navigator)
        subject = newSubject
        let newScreen = story.map { page.screen(for: $0, context: context) } ?? BlankScreen()
        screen = navigator.add(newScreen, to: .side)
        loadsAt = context.time.now.instant + Self.restBeforeLoading
    }

    /// Moves the focus to the side pane.
    mutating func enter(in navigator: inout Navigator<any Screen>) {
        loadsAt = .distantPast
        navigator.moveFocus(to: .side)
    }

    mutating func close(in navigator: inout Navigator<any Screen>) {
        if let screen {
            _ = navigator.remove(screen)
        }
        screen = nil
    }
}

private struct BlankScreen: Screen {
    func chrome(in context: ScreenContext) -> Chrome { Chrome(header: Line(), keys: .list) }
    func body(in context: ScreenContext) -> [Line] { [] }
    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] { [] }
}
