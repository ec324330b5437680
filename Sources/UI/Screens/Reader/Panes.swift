import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

/// The open screens: the list, the screens stacked on the list, and the side pane.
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

    var isAwaitingRows: Bool { screen(in: focus).isAwaitingRows }

    var attention: Attention {
        var attention = (nearestList?.screen.storyList ?? list.stories).attention
        attention.isCovered = navigator.top(of: .main).map { $0.screen.storyList == nil } ?? false
        attention.openStories = navigator.entries.compactMap(\.screen.shownStory)
        attention.openDiscussions = Set(navigator.entries.compactMap(\.screen.discussedStory))
        return attention
    }

    /// The topmost screen that has a list of stories. Nil if only the tabs have one.
    private var nearestList: Navigator<any Screen>.Entry? {
        navigator.entries.last { $0.screen.storyList != nil }
    }

    func loads(at now: Instant) -> [any BackgroundLoad] {
        let waitingScreen = now < sidePane.loadsAt ? sidePane.screen : nil
        return navigator.entries.filter { $0.id != waitingScreen }.flatMap(\.screen.loads)
            + [lookahead.load].compactMap { $0 }
    }

    /// Prefetches comments for the story at the cursor, unless a side pane is open, which does its own loading.
    mutating func lookAhead(in context: ScreenContext) {
        let list = sidePane.screen == nil ? screen(in: .main).storyList : nil
        lookahead.update(story: list?.storyAtCursor(in: context), in: context)
    }

    /// Returns the kind of page for the side pane, or nil if there should be no side pane.
    func sidePage(setting: SplitMode, columns: Int) -> StoryPage? {
        sidePane.page(setting: setting, columns: columns)
    }

    /// If the window becomes too narrow to split while the side pane has the focus, that pane takes the full width.
    func visible(sidePage: StoryPage?) -> [Pane] {
        focus == .side && sidePage == nil ? [.side] : navigator.panes
    }

    func screen(in pane: Pane) -> any Screen {
        navigator.top(of: pane)?.screen ?? list
    }

    /// Returns nil if the pane shows the list or is empty.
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

    mutating func go(to anchor: Anchor, in pane: Pane, context: ScreenContext) -> [Intent] {
        changeTop(of: pane) { $0.go(to: anchor, in: context) } ?? []
    }

    mutating func updateTop(of pane: Pane, context: ScreenContext) -> [Intent] {
        changeTop(of: pane) { $0.update(in: context) } ?? []
    }

    mutating func push(_ screen: any Screen, in pane: Pane) {
        navigator.push(screen, in: pane)
    }

    /// Opens the page in the side pane if the list has one, and otherwise on top of the requesting screen.
    mutating func open(_ page: StoryPage, of story: Story, from pane: Pane, context: ScreenContext) {
        guard pane == .main, sidePane.screen != nil else {
            return push(page.screen(for: story, context: context), in: pane)
        }
        sidePane.show(page, of: story, in: &navigator, context: context)
        sidePane.enter(in: &navigator)
    }

    /// Returns the closing intents of any screens that the move closes.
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

    /// Closes the top screen and returns its closing intents. The side pane's base screen only gives up the focus.
    mutating func closeTop(of pane: Pane) -> [Intent] {
        guard let top = navigator.top(of: pane) else { return [] }
        if top.id == sidePane.screen {
            navigator.moveFocus(to: .main)
        } else {
            _ = navigator.remove(top.id)
        }
        return top.screen.closingIntents
    }

    /// Moves the cursor of the list that is below the open screens, and replaces them with its new story.
    mutating func step(_ action: Action, showing page: StoryPage, context: ScreenContext) -> [Intent] {
        func step(_ screen: inout some Screen) -> (refusal: [Intent], story: Story?) {
            // A covered screen has not seen the latest rows.
            _ = screen.update(in: context)
            return (screen.handle(action, in: context), screen.story(in: context))
        }
        let result = nearestList.flatMap { navigator.update($0.id) { step(&$0) } } ?? step(&list)
        guard result.refusal.isEmpty, let story = result.story else { return result.refusal }

        // Finding an entry's discussion would send its link away unasked.
        let opening: Action = page == .comments && story.discussion != nil ? .comments : .read
        return closeDownToList() + [.act(opening, on: story)]
    }

    /// Returns the closing intents of the screens that covered the nearest list.
    mutating func closeDownToList() -> [Intent] {
        let holder = nearestList
        var intents = moveFocus(to: holder?.pane ?? .main)
        while let top = navigator.top(of: focus), top.id != holder?.id {
            intents += closeTop(of: focus)
        }
        return intents
    }

    /// Returns the closing intents of all screens.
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

    /// While the list has the focus, the side pane shows the story at the list's cursor.
    mutating func followCursor(with page: StoryPage?, context: ScreenContext) {
        guard focus == .main, list.isVisible, let page else { return }
        sidePane.show(page, of: list.story(in: context), in: &navigator, context: context)
    }

    /// Returns nil if the pane shows the list or is empty.
    private mutating func changeTop<Result>(of pane: Pane, _ change: (inout any Screen) -> Result) -> Result? {
        topScreen(of: pane).flatMap { navigator.update($0, change) }
    }
}
