import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

/// A screen's state: how keys change it, and how it is drawn.
package protocol Screen {
    func chrome(in context: ScreenContext) -> Chrome
    func body(in context: ScreenContext) -> [Line]
    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent]

    /// Takes a key that is bound to no action.
    mutating func type(_ key: Key, in context: ScreenContext)
    /// Selects what is on that line of the body. Returns the action that the click also stands for, if any.
    mutating func click(line: Int, in context: ScreenContext) -> Action?

    /// The story that the screen is about, or that its cursor is on.
    func story(in context: ScreenContext) -> Story?

    /// Takes in what the loads have delivered, and fits the screen to the context. Runs after every event.
    mutating func update(in context: ScreenContext) -> [Intent]

    /// The background work that the screen needs. Each load runs for as long as it is listed here and the screen is open.
    var loads: [any BackgroundLoad] { get }
    /// The feed that the screen shows, for the engine to keep fresh.
    var storyList: StoryList? { get }
    /// The story that the screen is about, so that the engine loads its marks.
    var shownStory: StoryID? { get }
    /// The story whose comments the screen shows.
    var discussedStory: StoryID? { get }
    /// When the screen wants an `update`, even if nothing happens.
    var deadline: Instant? { get }
    /// What must be done when the screen closes, or when the program ends with it open.
    var closingIntents: [Intent] { get }
}

extension Screen {
    package mutating func type(_ key: Key, in context: ScreenContext) {}
    package mutating func update(in context: ScreenContext) -> [Intent] { [] }

    package mutating func click(line: Int, in context: ScreenContext) -> Action? { nil }

    package func story(in context: ScreenContext) -> Story? { storyList?.storyAtCursor(in: context) }

    package var loads: [any BackgroundLoad] { [] }
    package var storyList: StoryList? { nil }
    package var shownStory: StoryID? { nil }
    package var discussedStory: StoryID? { nil }
    package var deadline: Instant? { nil }
    package var closingIntents: [Intent] { [] }
}

/// The parts of a screen around its body.
package struct Chrome {
    package var header: Line
    package var keys: KeyContext
    /// The column of the text cursor in the header.
    package var cursor: Int?
    /// Shown in the rule below the header.
    package var banner: Line?
    package var status: [Line] = []
    /// Actions that are of no use here, and so get no hint and no help.
    package var idleActions: [Action] = []

    /// Actions that have nothing to act on just now, but stay in the help.
    package var unhintedActions: [Action] = []

    /// For the help.
    var signs: [Sign] = []

    package init(header: Line, keys: KeyContext) {
        self.header = header
        self.keys = keys
    }

    package init(title: String, keys: KeyContext) {
        self.init(header: Line(" " + title, .heading), keys: keys)
    }

    package init(field: LineEditor.Field, keys: KeyContext) {
        self.init(header: field.line, keys: keys)
        cursor = field.cursor
    }

    func usefulBindings(in keymap: Keymap) -> [Binding] {
        keymap.bindings(in: keys).filter { !idleActions.contains($0.action) }
    }
}

/// What a screen asks of the reader that holds it.
package enum Intent {
    case effect(Effect)
    /// Does what the action's key does.
    case perform(Action)
    /// Says something until the next key. Nil ends what is being said.
    case notice(String?)
    /// An action that means the same for a story on every screen.
    case act(Action, on: Story)
    /// Opens a screen over this one.
    case open(any Screen)
    /// Opens a story's page: in the side pane if the list has one, and else over this screen.
    case read(StoryPage, of: Story)
    /// Looks for the discussion of a link, and opens that.
    case findDiscussion(ofLink: String)
    case showAuthor(String)
    case close
    /// Goes on to the side pane's next content, or to none.
    case cycleSidePane
    /// Says something for a few seconds.
    case remark(Message)
    /// Brings a tab to the front. If there is none for the feed, it takes the place of the other, or is added.
    case showTab(Feed, replacing: Feed?)
    /// Closes every screen, and shows the feed as a tab.
    case goToTab(Feed)
    case setBell(BellMode)
    /// Changes the services' settings, and writes them to the settings file.
    case setOptions(ServiceOptions)
    case rememberPlace(discussion: StoryID, DiscussionPlace)

    /// A link to an item opens in place, and any other in the browser.
    static func open(link url: String, context: ScreenContext) -> Intent {
        guard let item = context.services.directory.post(atAddress: url) else {
            return .effect(.open(url))
        }
        return .open(ItemScreen(item: item, context: context))
    }

    var opensStoryScreen: Bool {
        switch self {
        case .read, .findDiscussion, .showAuthor: true
        default: false
        }
    }
}
