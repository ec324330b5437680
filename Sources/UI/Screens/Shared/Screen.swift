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

    /// Handles a key that is bound to no action.
    mutating func type(_ key: Key, in context: ScreenContext)
    /// Selects the item on a line of the body. Returns the action that the click also triggers, if any.
    mutating func click(line: Int, in context: ScreenContext) -> Action?

    /// Shows a place that the user has picked on another screen.
    mutating func go(to anchor: Anchor, in context: ScreenContext) -> [Intent]
    /// The text that is selected for copying.
    var selectedText: String? { get }
    /// The story that the screen is about, or that its cursor is on.
    func story(in context: ScreenContext) -> Story?

    /// Applies the loads' results, and fits the screen to the context. Runs after every event.
    mutating func update(in context: ScreenContext) -> [Intent]

    /// The background work that the screen needs. Each load runs for as long as it is listed here and the screen is open.
    var loads: [any BackgroundLoad] { get }
    /// The feed that the screen shows, for the engine to keep fresh.
    var storyList: StoryList? { get }
    /// The feed that the user can keep as a tab from here.
    var keepableFeed: Feed? { get }

    /// True while keys should wait for something that is about to load.
    var isAwaitingRows: Bool { get }
    /// The story that the screen is about, so that the engine loads its marks.
    var shownStory: StoryID? { get }
    /// The story whose comments the screen shows.
    var discussedStory: StoryID? { get }
    /// The time at which the screen needs an `update`, even without an event.
    var deadline: Instant? { get }
    /// The intents to run when the screen closes, or when the program ends with the screen open.
    var closingIntents: [Intent] { get }
}

extension Screen {
    package mutating func type(_ key: Key, in context: ScreenContext) {}
    package mutating func update(in context: ScreenContext) -> [Intent] { [] }

    package mutating func click(line: Int, in context: ScreenContext) -> Action? { nil }

    package mutating func go(to anchor: Anchor, in context: ScreenContext) -> [Intent] { [] }
    package var selectedText: String? { nil }
    package func story(in context: ScreenContext) -> Story? { storyList?.storyAtCursor(in: context) }

    package var loads: [any BackgroundLoad] { [] }
    package var storyList: StoryList? { nil }
    package var keepableFeed: Feed? { storyList?.feed }
    package var isAwaitingRows: Bool { storyList?.isAwaitingRows == true }
    package var shownStory: StoryID? { nil }
    package var discussedStory: StoryID? { nil }
    package var deadline: Instant? { nil }
    package var closingIntents: [Intent] { [] }
}

/// A place in an article.
package enum Anchor: Hashable, Sendable {
    case block(Int)
    /// A footnote, and the block that has its mark.
    case footnote(Int, block: Int)
}

/// The parts of a screen around its body.
package struct Chrome {
    package var header: Line
    package var keys: KeyContext
    /// The column of the text cursor.
    package var cursor: Int?
    /// The line of the body that has the text cursor. Nil if the cursor is in the header.
    package var cursorLine: Int?
    /// A label in the rule below the header.
    package var banner: Line?
    package var status: [Line] = []
    /// Actions that do not apply here, and so get no hint and no help entry.
    package var idleActions: [Action] = []

    /// Actions that get no hint, because they have no target just now, but stay in the help.
    package var unhintedActions: [Action] = []

    /// The symbols that the help explains.
    var signs: [Sign] = []
    /// The keys that the help lists first.
    var basics: [BasicKey] = []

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

/// A request from a screen to the reader that holds it.
package enum Intent {
    case effect(Effect)
    /// Performs the action as if its key were pressed next, which is once the screen on top has its rows.
    case perform(Action)
    /// Shows a message until the next key press. Nil clears the message.
    case notice(String?)
    /// An action that means the same for a story on every screen.
    case act(Action, on: Story)
    /// Opens a screen over this one.
    case open(any Screen)
    /// Opens a story's page: in the side pane if the list has one, and else over this screen.
    case read(StoryPage, of: Story)
    /// Finds and opens the discussion of a story that has none of its own.
    case findDiscussion(of: Story)
    /// Moves the list below this screen by `nextStory` or `previousStory`, and shows that story in this screen's place.
    case step(Action, showing: StoryPage)
    /// Closes an article that was read to its end.
    case finishReading
    /// Closes the screens that cover the nearest list of stories.
    case returnToList
    /// Lists every discussion of the story's link.
    case listDiscussions(of: Story)
    case showAuthor(String, on: ServiceID)
    /// Tells the screen on top to show a place.
    case goTo(Anchor)
    case close
    /// Switches the side pane to its next content, or off.
    case cycleSidePane
    /// Shows a message for a few seconds.
    case remark(Message)
    /// Brings a feed's tab to the front. A feed without a tab takes the tab of `replacing`, or gets a new one.
    case showTab(Feed, replacing: Feed?)
    /// Closes every screen, and shows the feed as a tab.
    case goToTab(Feed)
    case setBell(BellMode)
    /// Changes the services' settings, and writes them to the settings file.
    case setOptions(ServiceOptions)
    case rememberPlace(discussion: StoryID, DiscussionPlace)
    /// See `ShownCounts`.
    case rememberCount(Int, of: Story)
    /// Opens the prompt with this text.
    case prompt(String)

    /// Opens a link to a service's item in the reader, and any other link in the browser.
    static func open(link url: String, context: ScreenContext) -> Intent {
        guard let item = context.services.directory.catalog.post(atAddress: url) else {
            return .effect(.open(url))
        }
        return .open(ItemScreen(item: item, context: context))
    }

    var opensStoryScreen: Bool {
        switch self {
        case .read, .findDiscussion, .listDiscussions, .showAuthor: true
        default: false
        }
    }
}
