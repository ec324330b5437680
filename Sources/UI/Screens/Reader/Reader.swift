import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

/// All screen state as one value: an event goes in, effects come out, and `frame` draws it.
package struct Reader {
    package private(set) var snapshot: Snapshot
    let environment: Environment
    private(set) var time: TimeFormatter
    private(set) var size: Size
    var panes: Panes

    var notice: Notice?
    private(set) var syncNews: SyncNews = SyncNews()

    var places: [StoryID: DiscussionPlace] = [:]
    var shownCounts: ShownCounts = ShownCounts()

    var settings: ReaderSettings
    var prompter: Prompter
    /// As of the end of the last update, which is what has been painted.
    private var surround: ReaderLayout.Surround?
    private var engineReports: EngineReports
    var inputs: InputQueue = InputQueue()
    var effects: [Effect] = []

    package init(settings: LiveSettings, environment: Environment, snapshot: Snapshot, size: Size, time: TimeFormatter)
    {
        self.settings = ReaderSettings(settings)
        self.environment = environment
        self.snapshot = snapshot
        self.size = size
        self.time = time
        let configuration = self.settings.configuration
        engineReports = EngineReports(feeds: configuration.feeds)
        self.settings.noteSaves(in: snapshot)
        prompter = Prompter(routes: environment.routes)
        panes = Panes(list: ListScreen(feed: configuration.firstFeed, routes: environment.routes, now: time.now))
    }

    package var configuration: Configuration { settings.configuration }

    package var frame: Frame { ReaderLayout(self, reusing: surround).frame }

    /// The background work of all open screens. What is no longer among them is to be cancelled.
    package var loads: [any BackgroundLoad] { panes.loads(at: time.now.instant) }

    /// When a `wake` is next worth sending, apart from what the frame says.
    package var nextDeadline: Instant? {
        (panes.deadlines + [notice?.expiry, inputs.deadline]).compactMap { $0 }.filter { $0 > time.now.instant }.min()
    }

    package mutating func update(_ event: Event, at time: TimeFormatter) -> [Effect] {
        self.time = time
        if let expiry = notice?.expiry, time.now.instant >= expiry {
            notice = nil
        }
        if case .key(let key) = event {
            inputs.add(key)
        } else {
            takeIn(event)
            updateVisibleScreens()
        }
        while let input = inputs.next(isAwaitingRows: panes.isAwaitingRows, now: time.now.instant) {
            switch input {
            case .key(let key): takeIn(key)
            case .action(let action): perform(action, in: panes.focus, ReaderLayout(self))
            }
            updateVisibleScreens()
        }
        effects += engineReports.changes(feeds: configuration.feeds, attention: panes.attention)
        return takeEffects()
    }

    /// Closes every screen, for the end of the program.
    package mutating func finish() -> [Effect] {
        surround = nil
        carryOut(panes.closeAll(), from: .main)
        return takeEffects()
    }

    var prompt: Prompt? { prompter.prompt }
    var settingsMistake: String? { settings.mistake }
    var visiblePanes: [Pane] { panes.visible(sidePage: sidePage) }

    var sidePage: StoryPage? { panes.sidePage(setting: configuration.split, columns: size.columns) }

    private mutating func takeEffects() -> [Effect] {
        defer { effects = [] }
        return effects
    }

    func context(of pane: Pane) -> ScreenContext {
        ReaderLayout(self).context(of: pane)
    }

    // MARK: Events

    private mutating func takeIn(_ event: Event) {
        switch event {
        case .resize(let newSize):
            size = newSize
        case .snapshot(let newSnapshot):
            effects += newSnapshot.effects(since: snapshot, onAlert: configuration.alertCommand, now: time.now)
            snapshot = newSnapshot
            settings.noteSaves(in: snapshot)
        case .announcement(let announcement) where announcement.alert != nil:
            effects += announcement.effects(under: configuration)
        case .announcement(.receipt(let change, let isStored)):
            remark(change.receipt(isStored: isStored, hasSavedTab: configuration.feeds.tabs.contains(.saved)))
        case .announcement(.reopenTab(let feed)):
            carryOut(settings.reopenTab(feed), from: .main)
        case .settingsFile(let text):
            carryOut(settings.reload(text), from: .main)
        case .settingsWritten(let changes):
            settings.noteWritten(changes)
        case .sync(let news):
            syncNews = news
            settings.take(serverFeeds: news.serverFeeds)
        case .openItem(let item):
            panes.push(ItemScreen(item: item, context: context(of: .main)), in: .main)
        case .openPage(let url):
            panes.push(ArticleScreen(link: PageLink(url, from: .user), context: context(of: .main)), in: .main)
        case .notice(let text):
            notice = Notice(text)
        case .announcement, .wake, .key:
            break
        }
    }

    private mutating func takeIn(_ key: Key) {
        guard case .mouse(let report) = key else { return press(key) }
        if configuration.usesMouse, prompt == nil { point(report) }
    }

    private mutating func press(_ key: Key) {
        // The layout is taken first, because a key acts on what was painted, the notice included.
        let layout = ReaderLayout(self, reusing: surround)
        let pane = panes.focus
        let chrome = layout.chrome(of: pane)
        let action = configuration.keymap.action(for: key, in: prompt == nil ? chrome.keys : .prompt)
        notice = nil
        noteInput(action, layout)

        if prompt != nil {
            guard let action else { return prompter.type(key) }
            carryOut(
                prompter.handle(action, over: chrome, in: layout.context(of: pane), settings: &settings), from: pane)
        } else if let action {
            perform(action, in: pane, layout)
        } else {
            panes.type(key, in: pane, context: layout.context(of: pane))
        }
    }

    private mutating func point(_ report: MouseReport) {
        let layout = ReaderLayout(self, reusing: surround)
        guard let (pane, target) = layout.target(of: report) else { return }
        notice = nil
        noteInput(nil, layout)
        if report.kind == .click {
            carryOut(panes.moveFocus(to: pane), from: .side)
        }
        switch target {
        case .action(let action):
            perform(action, in: pane, layout)
        case .tab(let feed):
            panes.list.show(feed)
        case .link(let url):
            carryOut([.open(link: url, context: layout.context(of: pane))], from: pane)
        case .line(let line):
            panes.click(line: line, in: pane, context: layout.context(of: pane)).map { perform($0, in: pane, layout) }
        }
    }

    private mutating func noteInput(_ action: Action?, _ layout: ReaderLayout) {
        let context = layout.context(of: .main)
        effects += panes.list.noteKey(action, in: context)
        if panes.visible(sidePage: sidePage).contains(.main) {
            effects += panes.screen(in: .main).storyList?.seeRows(at: action, in: context) ?? []
        }
        panes.lookahead.noteKey(now: time.now.instant)
    }

    /// The actions that are the same on every screen are done here.
    private mutating func perform(_ action: Action, in pane: Pane, _ layout: ReaderLayout) {
        let context = layout.context(of: pane)
        let screen = panes.screen(in: pane)
        switch action {
        case .quit: effects.append(.quit)
        case .suspend: effects.append(.suspend)
        case .repaint: effects.append(.repaint)
        case .help: panes.push(HelpScreen(for: layout.chrome(of: pane)), in: pane)
        case .prompt: prompter.open(with: "")
        case .addAlert: prompter.open(with: "alert ")
        case .muteSite:
            let site = screen.story(in: context)?.site
            prompter.open(with: site.map { "mute site:" + $0 } ?? "mute ")
        case .keepTab: carryOut(settings.keepAsTab(screen.keepableFeed), from: pane)
        case .closeTab: carryOut(settings.closeTab(panes.list.feed), from: pane)
        case _ where action.command != nil:
            guard let command = action.command, let story = screen.story(in: context) else { return }
            effects.append(.run(command, on: story, selection: screen.selectedText))
        default: carryOut(panes.handle(action, in: pane, context: context), from: pane)
        }
    }

    // MARK: After each event

    private mutating func updateVisibleScreens() {
        if !configuration.feeds.tabs.contains(panes.list.feed) {
            panes.list.show(configuration.feeds.tabs.first ?? configuration.firstFeed)
        }
        panes.makeRoom(for: sidePage) { [self] in context(of: .main) }
        let firstLayout = ReaderLayout(self)
        updateScreens(in: firstLayout)

        // An update can change the status line, and with it the room for the body.
        let secondLayout = ReaderLayout(self)
        if secondLayout.bodyRows != firstLayout.bodyRows {
            updateScreens(in: secondLayout)
            surround = nil
        } else {
            surround = secondLayout.surround
        }
    }

    private mutating func updateScreens(in layout: ReaderLayout) {
        carryOut(panes.list.update(in: layout.context(of: .main)), from: .main)
        panes.followCursor(with: sidePage, context: layout.context(of: .main))
        panes.lookAhead(in: layout.context(of: .main))
        for pane in Pane.allCases {
            // A screen that has just taken another's place needs its first update too.
            for _ in 0..<2 {
                let screen = panes.topScreen(of: pane)
                carryOut(panes.updateTop(of: pane, context: layout.context(of: pane)), from: pane)
                guard panes.topScreen(of: pane) != screen else { break }
            }
        }
    }
}
