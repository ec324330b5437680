import Discussions
import FeedEngine
import NewsModel
import Scheduling
import ServiceKit
import Settings
import TerminalUI
import Text

/// All screen state as one value: an event goes in, effects come out, and `frame` draws it.
package struct Reader {
    /// What stays the same for a whole run.
    package struct Environment {
        let services: ScreenServices
        let routes: [Route]
        let isDemo: Bool

        package init(services: ScreenServices, routes: [Route], isDemo: Bool = false) {
            self.services = services
            self.routes = routes
            self.isDemo = isDemo
        }
    }

    private static let remarkLength: Seconds = 3

    package private(set) var configuration: Configuration
    package private(set) var snapshot: Snapshot
    let environment: Environment
    private(set) var time: TimeFormatter
    private(set) var size: Size
    /// The root of the main pane.
    private(set) var list: ListScreen
    private(set) var navigator: Navigator<any Screen> = Navigator()
    private var sidePane: SidePane = SidePane()
    private(set) var notice: Notice?
    private(set) var places: [Int: DiscussionPlace] = [:]
    /// As of the end of the last update, which is what has been painted.
    private var surround: ReaderLayout.Surround?
    private var reportedAttention: Attention?
    private var effects: [Effect] = []

    package init(
        configuration: Configuration, environment: Environment, snapshot: Snapshot, size: Size, time: TimeFormatter
    ) {
        self.configuration = configuration
        self.environment = environment
        self.snapshot = snapshot
        self.size = size
        self.time = time
        list = ListScreen(feed: configuration.firstFeed, routes: environment.routes, now: time.now)
    }

    package var frame: Frame { ReaderLayout(self, reusing: surround).frame }

    /// The background work of all open screens. What is no longer among them is to be cancelled.
    package var loads: [any BackgroundLoad] {
        let waitingScreen = time.now.instant < sidePane.loadsAt ? sidePane.screen : nil
        return navigator.entries.filter { $0.id != waitingScreen }.flatMap(\.screen.loads)
    }

    /// When a `wake` is next worth sending, apart from what the frame says.
    package var nextDeadline: Instant? {
        let deadlines = [list.deadline, notice?.expiry, sidePane.loadsAt] + navigator.entries.map(\.screen.deadline)
        return deadlines.compactMap { $0 }.filter { $0 > time.now.instant }.min()
    }

    package mutating func update(_ event: Event, at time: TimeFormatter) -> [Effect] {
        self.time = time
        if let expiry = notice?.expiry, time.now.instant >= expiry {
            notice = nil
        }
        takeIn(event)
        updateVisibleScreens()
        reportAttention()
        return takeEffects()
    }

    /// Closes every screen, for the end of the program.
    package mutating func finish() -> [Effect] {
        surround = nil
        for entry in navigator.entries.reversed() {
            closeTop(of: entry.pane)
        }
        sidePane.close(in: &navigator)
        return takeEffects()
    }

    /// If the window has become too narrow while the side pane is being read, that pane has it all.
    var visiblePanes: [Pane] {
        navigator.focus == .side && sidePage == nil ? [.side] : navigator.panes
    }

    private var sidePage: StoryPage? { sidePane.page(setting: configuration.split, columns: size.columns) }

    func screen(in pane: Pane) -> any Screen {
        navigator.top(of: pane)?.screen ?? list
    }

    private mutating func takeEffects() -> [Effect] {
        defer { effects = [] }
        return effects
    }

    private mutating func takeIn(_ event: Event) {
        switch event {
        case .key(let key):
            press(key)
        case .resize(let newSize):
            size = newSize
        case .snapshot(let newSnapshot):
            if newSnapshot.bells > snapshot.bells {
                effects.append(.ring)
            }
            snapshot = newSnapshot
        case .announcement(.alert(let alert, let story)) where configuration.notifies:
            effects.append(.notify(alert.headline(for: story)))
        case .announcement(.receipt(let change, let isStored)):
            remark(change.receipt(isStored: isStored))
        case .configuration(let newConfiguration):
            reconfigure { $0 = newConfiguration }
        case .openItem(let item):
            navigator.push(ItemScreen(item: item, context: ReaderLayout(self).context(of: .main)), in: .main)
        case .openPage(let url):
            let context = ReaderLayout(self).context(of: .main)
            navigator.push(ArticleScreen(link: PageLink(url, from: .user), context: context), in: .main)
        case .notice(let text):
            notice = Notice(text)
        case .announcement, .wake:
            break
        }
    }

    private mutating func press(_ key: Key) {
        // The layout is taken first, because a key acts on what was painted, the notice included.
        let layout = ReaderLayout(self, reusing: surround)
        let pane = navigator.focus
        let context = layout.context(of: pane)
        let chrome = layout.chrome(of: pane)
        notice = nil
        effects += list.noteKey(in: layout.context(of: .main))

        switch configuration.keymap.action(for: key, in: chrome.keys) {
        case nil: updateScreen(in: pane) { $0.type(key, in: context) }
        case .quit?: effects.append(.quit)
        case .suspend?: effects.append(.suspend)
        case .repaint?: effects.append(.repaint)
        case .help?: navigator.push(HelpScreen(for: chrome), in: pane)
        case let action?: carryOut(handle(action, in: pane, context: context), from: pane)
        }
    }

    private mutating func handle(_ action: Action, in pane: Pane, context: ScreenContext) -> [Intent] {
        updateScreen(in: pane) { $0.handle(action, in: context) } ?? list.handle(action, in: context)
    }

    /// Nil if the list is in front there.
    @discardableResult
    private mutating func updateScreen<Result>(in pane: Pane, _ change: (inout any Screen) -> Result) -> Result? {
        guard let id = navigator.top(of: pane)?.id else { return nil }
        return navigator.update(id, change)
    }

    private mutating func carryOut(_ intents: [Intent], from pane: Pane) {
        for intent in intents {
            switch intent {
            case .effect(let effect):
                effects.append(effect)
            case .act(let action, let story):
                carryOut(StoryActions(story: story).intents(for: action), from: pane)
            case .open(let screen):
                navigator.push(screen, in: pane)
            case .read(let page, let story):
                open(page, of: story, from: pane)
            case .findDiscussion(let url):
                navigator.push(ItemScreen(link: url, context: ReaderLayout(self).context(of: pane)), in: pane)
            case .close:
                closeTop(of: pane)
            case .cycleSidePane where size.columns < SidePane.leastColumns:
                remark("The side pane needs \(SidePane.leastColumns) columns")
            case .cycleSidePane:
                sidePane.advance(from: sidePage)
            case .remark(let message):
                remark(message)
            case .showTab(let feed, let replaced):
                reconfigure { $0.feeds.tabs.include(feed, replacing: replaced) }
                list.show(feed)
            case .setBell(let mode):
                reconfigure { $0.feeds.bell = mode }
            case .setOptions(let options):
                setOptions(options)
            case .rememberPlace(let discussion, let place):
                places[discussion] = place
                effects.append(.storePlace(discussion: discussion, place))
            }
        }
    }

    private mutating func open(_ page: StoryPage, of story: Story, from pane: Pane) {
        let context = ReaderLayout(self).context(of: pane)
        guard pane == .main, sidePane.screen != nil else {
            navigator.push(page.screen(for: story, context: context), in: pane)
            return
        }
        sidePane.show(page, of: story, in: &navigator, context: context)
        sidePane.enter(in: &navigator)
    }

    /// The side pane's own screen stays, and only gives the keys back.
    private mutating func closeTop(of pane: Pane) {
        guard let top = navigator.top(of: pane) else { return }
        if top.id == sidePane.screen {
            navigator.moveFocus(to: .main)
        } else {
            _ = navigator.remove(top.id)
        }
        carryOut(top.screen.closingIntents, from: pane)
    }

    /// While the list has the keys, the side pane shows the story at its cursor.
    private mutating func arrangeSidePane() {
        guard navigator.focus == .main else { return }
        guard list.isVisible, let page = sidePage else { return sidePane.close(in: &navigator) }
        let context = ReaderLayout(self).context(of: .main)
        sidePane.show(page, of: list.stories.storyAtCursor(in: context), in: &navigator, context: context)
    }

    private mutating func remark(_ message: Message) {
        let keys = ReaderLayout(self).chrome(of: navigator.focus).keys
        notice = Notice(configuration.keymap.text(of: message, in: keys), until: time.now.instant + Self.remarkLength)
    }

    private mutating func reconfigure(_ change: (inout Configuration) -> Void) {
        let before = configuration.feeds
        change(&configuration)
        if !configuration.feeds.tabs.contains(list.feed) {
            list.show(configuration.feeds.tabs.first ?? configuration.firstFeed)
        }
        if configuration.feeds != before {
            effects.append(.feed(.configure(configuration.feeds)))
        }
    }

    private mutating func setOptions(_ options: ServiceOptions) {
        let changes = SettingChange.all(
            from: configuration.feeds.options, to: options, of: environment.services.directory.catalog.options)
        guard !changes.isEmpty else { return }
        reconfigure { $0.feeds.options = options }
        effects.append(.saveSettings(changes))
    }

    private mutating func updateVisibleScreens() {
        list.isVisible = navigator.top(of: .main) == nil && visiblePanes.contains(.main)
        arrangeSidePane()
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
        carryOut(list.update(in: layout.context(of: .main)), from: .main)
        // The list's update may have moved its cursor.
        arrangeSidePane()
        for pane in navigator.panes {
            let intents = updateScreen(in: pane) { $0.update(in: layout.context(of: pane)) }
            carryOut(intents ?? [], from: pane)
        }
    }

    /// Tells the engine what is on screen, if that has changed.
    private mutating func reportAttention() {
        let stories = navigator.entries.compactMap(\.screen.storyList).last ?? list.stories
        var attention = Attention(feed: stories.feed)
        attention.visibleRows = stories.visibleIDs
        attention.openDiscussions = Set(navigator.entries.compactMap(\.screen.discussedStory))
        if attention != reportedAttention {
            reportedAttention = attention
            effects.append(.feed(.attend(attention)))
        }
    }
}

extension [Feed] {
    fileprivate mutating func include(_ feed: Feed, replacing replaced: Feed?) {
        guard !contains(feed) else { return }
        if let index = firstIndex(where: { $0 == replaced }) {
            self[index] = feed
        } else {
            append(feed)
        }
    }
}
