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

    package private(set) var snapshot: Snapshot
    let environment: Environment
    private(set) var time: TimeFormatter
    private(set) var size: Size
    private(set) var panes: Panes
    private(set) var prompt: Prompt?
    private(set) var notice: Notice?
    /// What is wrong with the settings file, for as long as it is.
    private(set) var settingsMistake: String?
    private(set) var places: [Int: DiscussionPlace] = [:]

    private var settings: ReaderSettings
    private var promptHistory: [String] = []
    /// As of the end of the last update, which is what has been painted.
    private var surround: ReaderLayout.Surround?
    private var reportedAttention: Attention?
    private var reportedFeeds: FeedConfiguration
    private var effects: [Effect] = []

    package init(settings: LiveSettings, environment: Environment, snapshot: Snapshot, size: Size, time: TimeFormatter)
    {
        self.settings = ReaderSettings(settings)
        self.environment = environment
        self.snapshot = snapshot
        self.size = size
        self.time = time
        let configuration = self.settings.configuration
        reportedFeeds = configuration.feeds
        panes = Panes(list: ListScreen(feed: configuration.firstFeed, routes: environment.routes, now: time.now))
    }

    package var configuration: Configuration { settings.configuration }

    package var frame: Frame { ReaderLayout(self, reusing: surround).frame }

    /// The background work of all open screens. What is no longer among them is to be cancelled.
    package var loads: [any BackgroundLoad] { panes.loads(at: time.now.instant) }

    /// When a `wake` is next worth sending, apart from what the frame says.
    package var nextDeadline: Instant? {
        (panes.deadlines + [notice?.expiry]).compactMap { $0 }.filter { $0 > time.now.instant }.min()
    }

    package mutating func update(_ event: Event, at time: TimeFormatter) -> [Effect] {
        self.time = time
        if let expiry = notice?.expiry, time.now.instant >= expiry {
            notice = nil
        }
        takeIn(event)
        updateVisibleScreens()
        reportToEngine()
        return takeEffects()
    }

    /// Closes every screen, for the end of the program.
    package mutating func finish() -> [Effect] {
        surround = nil
        carryOut(panes.closeAll(), from: .main)
        return takeEffects()
    }

    var visiblePanes: [Pane] { panes.visible(sidePage: sidePage) }

    private var sidePage: StoryPage? { panes.sidePage(setting: configuration.split, columns: size.columns) }

    private mutating func takeEffects() -> [Effect] {
        defer { effects = [] }
        return effects
    }

    private func context(of pane: Pane) -> ScreenContext {
        ReaderLayout(self).context(of: pane)
    }

    // MARK: Events

    private mutating func takeIn(_ event: Event) {
        switch event {
        case .key(.mouse(let report)):
            if configuration.usesMouse, prompt == nil { point(report) }
        case .key(let key):
            press(key)
        case .resize(let newSize):
            size = newSize
        case .snapshot(let newSnapshot):
            effects += newSnapshot.effects(since: snapshot, onAlert: configuration.alertCommand)
            snapshot = newSnapshot
        case .announcement(.alert(let alert, let story)) where configuration.notifies:
            effects.append(.notify(alert.headline(for: story)))
        case .announcement(.receipt(let change, let isStored)):
            remark(change.receipt(isStored: isStored))
        case .settingsFile(let text):
            reload(text)
        case .openItem(let item):
            panes.push(ItemScreen(item: item, context: context(of: .main)), in: .main)
        case .openPage(let url):
            panes.push(ArticleScreen(link: PageLink(url, from: .user), context: context(of: .main)), in: .main)
        case .notice(let text):
            notice = Notice(text)
        case .announcement, .wake:
            break
        }
    }

    private mutating func press(_ key: Key) {
        // The layout is taken first, because a key acts on what was painted, the notice included.
        let layout = ReaderLayout(self, reusing: surround)
        let pane = panes.focus
        let action = configuration.keymap.action(for: key, in: prompt == nil ? layout.chrome(of: pane).keys : .prompt)
        notice = nil
        noteInput(action, layout)

        switch action {
        case let action? where prompt == nil || [.quit, .suspend, .repaint].contains(action):
            perform(action, in: pane, layout)
        case let action?: handleAtPrompt(action, layout)
        case nil where prompt == nil: panes.type(key, in: pane, context: layout.context(of: pane))
        case nil: prompt?.type(key)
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
        effects += panes.list.noteKey(action, in: layout.context(of: .main))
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
        case .prompt: openPrompt(with: "")
        case .addAlert: openPrompt(with: "alert ")
        case .muteSite: openPrompt(with: "mute " + (screen.story(in: context)?.site.map { "site:" + $0 } ?? ""))
        case .keepTab: keepAsTab(screen.storyList?.feed)
        case .closeTab: closeTab()
        case _ where action.command != nil:
            carryOut(screen.story(in: context).map { [.act(action, on: $0)] } ?? [], from: pane)
        default: carryOut(panes.handle(action, in: pane, context: context), from: pane)
        }
    }

    private mutating func carryOut(_ intents: [Intent], from pane: Pane) {
        for intent in intents {
            switch intent {
            case .effect(let effect):
                effects.append(effect)
            case .act(let action, let story):
                carryOut(StoryActions(story: story).intents(for: action), from: pane)
            case .open(let screen):
                panes.push(screen, in: pane)
            case .read(let page, let story):
                panes.open(page, of: story, from: pane, context: context(of: pane))
            case .findDiscussion(let url):
                panes.push(ItemScreen(link: url, context: context(of: pane)), in: pane)
            case .showAuthor(let name):
                guard let feed = environment.services.directory.catalog.people?.feedKind.feed(withArgument: name) else {
                    continue
                }
                panes.push(AuthorScreen(name: name, feed: feed), in: pane)
            case .close:
                carryOut(panes.closeTop(of: pane), from: pane)
            case .goToTab(let feed):
                carryOut(panes.closeAll() + [.showTab(feed, replacing: nil)], from: .main)
            case .cycleSidePane where size.columns < SidePane.leastColumns:
                remark("The side pane needs \(SidePane.leastColumns) columns")
            case .cycleSidePane:
                panes.advanceSidePane(from: sidePage)
            case .remark(let message):
                remark(message)
            case .showTab(let feed, let replaced):
                settings.show(feed, replacing: replaced)
                panes.list.show(feed)
            case .setBell(let mode):
                _ = try? settings.make([SettingChange(name: "bell", value: mode.rawValue)])
            case .setOptions(let options):
                try? change(
                    SettingChange.all(
                        from: configuration.feeds.options, to: options, of: settings.live.table.catalog.options))
            case .rememberPlace(let discussion, let place):
                places[discussion] = place
                effects.append(.storePlace(discussion: discussion, place))
            }
        }
    }

    private mutating func remark(_ message: Message) {
        let keys = ReaderLayout(self).chrome(of: panes.focus).keys
        notice = Notice(configuration.keymap.text(of: message, in: keys), until: time.now.instant + Self.remarkLength)
    }

    // MARK: The prompt and the settings

    private mutating func openPrompt(with text: String) {
        prompt = Prompt(text: text, history: promptHistory)
    }

    private mutating func handleAtPrompt(_ action: Action, _ layout: ReaderLayout) {
        let bindings =
            layout.chrome(of: panes.focus).usefulBindings(in: configuration.keymap) + configuration.keymap.everywhere
        let language = PromptLanguage(
            settings: settings.live, configuration: configuration,
            actions: bindings.map(\.action).filter { $0.command == nil },
            discussions: environment.services.directory.discussions)
        switch action {
        case .complete: prompt?.complete(in: language)
        case .earlierLine: prompt?.recall(-1)
        case .laterLine: prompt?.recall(1)
        case .accept where prompt?.text.isEmpty == false: acceptPrompt(in: language)
        default: prompt = nil
        }
    }

    private mutating func acceptPrompt(in language: PromptLanguage) {
        guard var typed = prompt.take() else { return }
        do {
            switch try language.command(in: typed.text) {
            case .change(let changes, let receipt): try change(changes, receipt: receipt)
            case .say(let text): notice = Notice(text)
            case .perform(let action): perform(action, in: panes.focus, ReaderLayout(self))
            case .openFeed(let feed): carryOut([.goToTab(feed)], from: .main)
            case .openItem(let item):
                panes.push(ItemScreen(item: item, context: context(of: panes.focus)), in: panes.focus)
            case .openAddress(let url):
                panes.push(ItemScreen(address: url, context: context(of: panes.focus)), in: panes.focus)
            }
            promptHistory = promptHistory.filter { $0 != typed.text } + [typed.text]
        } catch {
            typed.mistake = error.message
            prompt = typed
        }
    }

    /// Makes the changes, and has them written.
    private mutating func change(_ changes: [SettingChange], receipt: String? = nil) throws(UsageError) {
        if !changes.isEmpty {
            let warnings = try settings.make(changes)
            effects.append(.saveSettings(changes))
            guard warnings.isEmpty else { return notice = Notice(warnings.joined(separator: "\n")) }
        }
        receipt.map { remark("\($0)") }
    }

    private mutating func reload(_ text: Result<SettingsText, UsageError>) {
        do {
            let earlierCount = settings.live.draft.warnings.count
            let warnings = try settings.reload(try text.get())
            settingsMistake = nil
            if !warnings.isEmpty {
                notice = Notice(warnings.joined(separator: "\n"))
            } else if settings.live.draft.warnings.count < earlierCount {
                notice = nil
            }
        } catch {
            settingsMistake = String(error.message.prefix { $0 != "\n" }) + " (the last good settings stay)"
        }
    }

    private mutating func keepAsTab(_ shown: Feed?) {
        guard let feed = shown.flatMap(settings.live.table.catalog.tab) else {
            return remark("There is no feed here to keep")
        }
        let changes = settings.changes(keeping: feed)
        try? change(
            changes, receipt: changes.isEmpty ? "\(feed.name) is a tab already" : "\(feed.name) is kept as a tab")
    }

    private mutating func closeTab() {
        let feed = panes.list.feed
        let tabs = configuration.feeds.tabs
        guard tabs.count > 1 else { return remark("The last tab cannot be closed") }
        panes.list.show(tabs.element(feed == tabs.last ? -1 : 1, after: feed))
        try? change(settings.close(feed))
        remark("Closed \(feed.name); \(keyOf: .prompt)open \(feed.name) and \(keyOf: .keepTab) bring it back")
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

    /// Tells the engine what to fetch and what is on screen, if that has changed.
    private mutating func reportToEngine() {
        if configuration.feeds != reportedFeeds {
            reportedFeeds = configuration.feeds
            effects.append(.feed(.configure(reportedFeeds)))
        }
        let attention = panes.attention
        if attention != reportedAttention {
            reportedAttention = attention
            effects.append(.feed(.attend(attention)))
        }
    }
}

extension Snapshot {
    /// The bell, and the user's command for each alert that has come, whichever pane raised it.
    fileprivate func effects(since earlier: Snapshot, onAlert command: String?) -> [Effect] {
        let ringing: [Effect] = bells > earlier.bells ? [.ring] : []
        guard let command, marks.alerts != earlier.marks.alerts else { return ringing }
        let known = Dictionary(earlier.marks.alerts.map { ($0.subject, $0.at) }) { $1 }
        let raised = marks.alerts.filter { known[$0.subject] != $0.at }
        return ringing + raised.compactMap { alert in stories[alert.story].map { .run(command, on: $0, for: alert) } }
    }
}
