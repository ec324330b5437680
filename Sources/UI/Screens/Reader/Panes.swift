import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

/// The open screens: the list, what covers it, and what stands beside it.
struct Panes {
    /// The root of the main pane.
    var list: ListScreen
    private var navigator: Navigator<any Screen> = Navigator()
    private var sidePane: SidePane = SidePane()

    var lookahead: Lookahead = Lookahead()

    init(list: ListScreen) {
        self.list = list
    }

    var focus: Pane { navigator.focus }

    var isListInFocus: Bool { navigator.top(of: focus) == nil }

    var deadlines: [Instant?] {
        [list.deadline, sidePane.loadsAt, lookahead.dueAt] + navigator.entries.map(\.screen.deadline)
    }

    var attention: Attention {
        var attention = (navigator.entries.compactMap(\.screen.storyList).last ?? list.stories).attention
        attention.isCovered = navigator.top(of: .main).map { $0.screen.storyList == nil } ?? false
        attention.openDiscussions = Set(navigator.entries.compactMap(\.screen.discussedStory))
        return attention
    }

    func loads(at now: Instant) -> [any BackgroundLoad] {
        let waitingScreen = now < sidePane.loadsAt ? sidePane.screen : nil
        return navigator.entries.filter { $0.id != waitingScreen }.flatMap(\.screen.loads)
            + [lookahead.load].compactMap { $0 }
    }

    /// A side pane loads what it shows by itself.
    mutating func lookAhead(in context: ScreenContext) {
        let list = sidePane.screen == nil ? screen(in: .main).storyList : nil
        lookahead.update(story: list?.storyAtCursor(in: context), in: context)
    }

    /// Nil if there is to be no side pane.
    func sidePage(setting: SplitMode, columns: Int) -> StoryPage? {
        sidePane.page(setting: setting, columns: columns)
    }

    /// If the window has become too narrow while the side pane is being read, that pane has it all.
    func visible(sidePage: StoryPage?) -> [Pane] {
        focus == .side && sidePage == nil ? [.side] : navigator.panes
    }

    func screen(in pane: Pane) -> any Screen {
        navigator.top(of: pane)?.screen ?? list
    }

    /// Nil for the list, and for an empty pane.
    func topScreen(of pane: Pane) -> ScreenID? {
        navigator.top(of: pane)?.id
    }

    mutating func handle(_ action: Action, in pane: Pane, context: ScreenContext) -> [Intent] {
        changeTop(of: pane) { $0.handle(action, in: context) } ?? list.handle(action, in: context)
    }

    mutating func type(_ key: Key, in pane: Pane, context: ScreenContext) {
        changeTop(of: pane) { $0.type(key, in: context) } ?? list.type(key, in: context)
    }

    mutating func click(line: Int, in pane: Pane, context: ScreenContext) -> Action? {
        changeTop(of: pane) { $0.click(line: line, in: context) } ?? list.click(line: line, in: context)
    }

    mutating func updateTop(of pane: Pane, context: ScreenContext) -> [Intent] {
        changeTop(of: pane) { $0.update(in: context) } ?? []
    }

    mutating func push(_ screen: any Screen, in pane: Pane) {
        navigator.push(screen, in: pane)
    }

    /// In the side pane if the list has one, and else over the screen that asks.
    mutating func open(_ page: StoryPage, of story: Story, from pane: Pane, context: ScreenContext) {
        guard pane == .main, sidePane.screen != nil else {
            return push(page.screen(for: story, context: context), in: pane)
        }
        sidePane.show(page, of: story, in: &navigator, context: context)
        sidePane.enter(in: &navigator)
    }

    /// Returns what must be done for the screens that this closes.
    mutating func moveFocus(to pane: Pane) -> [Intent] {
        var intents: [Intent] = []
        while pane == .main, focus == .side {
            intents += closeTop(of: .side)
        }
        if pane == .side, focus == .main {
            sidePane.enter(in: &navigator)
        }
        return intents
    }

    /// The side pane's own screen stays, and only gives the keys back. It returns what must be done for the screen.
    mutating func closeTop(of pane: Pane) -> [Intent] {
        guard let top = navigator.top(of: pane) else { return [] }
        if top.id == sidePane.screen {
            navigator.moveFocus(to: .main)
        } else {
            _ = navigator.remove(top.id)
        }
        return top.screen.closingIntents
    }

    /// Returns what must be done for the screens.
    mutating func closeAll() -> [Intent] {
        defer { sidePane.close(in: &navigator) }
        return navigator.entries.reversed().flatMap { closeTop(of: $0.pane) }
    }

    mutating func advanceSidePane(from page: StoryPage?) {
        sidePane.advance(from: page)
    }

    /// Opens or closes the side pane, so that the list knows its width.
    mutating func makeRoom(for page: StoryPage?, context: () -> ScreenContext) {
        list.isVisible = navigator.top(of: .main) == nil && visible(sidePage: page).contains(.main)
        guard focus == .main else { return }
        if !list.isVisible || page == nil {
            sidePane.close(in: &navigator)
        } else if sidePane.screen == nil {
            followCursor(with: page, context: context())
        }
    }

    /// While the list has the keys, the side pane shows the story at its cursor.
    mutating func followCursor(with page: StoryPage?, context: ScreenContext) {
        guard focus == .main, list.isVisible, let page else { return }
        sidePane.show(page, of: list.story(in: context), in: &navigator, context: context)
    }

    /// Nil if the list is in front there.
    private mutating func changeTop<Result>(of pane: Pane, _ change: (inout any Screen) -> Result) -> Result? {
        topScreen(of: pane).flatMap { navigator.update($0, change) }
    }
}
