import Feeds
import Text

/// All screen state as one value: an event goes in, effects come out, and `frame` draws it.
package struct Reader {
    package struct Options: Sendable {
        package var isDemo: Bool = false
        package var showsPictures: Bool = true

        package init() {}
    }

    let options: Options
    var list: ListScreen
    /// The screens above the list; the last is in front.
    var stack: [any ScreenState] = []
    var bell: BellMode
    var preferences: NewsPreferences
    var notice: Notice?
    /// Where the user was in the discussions of this run.
    var places: [Int: DiscussionPlace] = [:]
    private(set) var snapshot: Snapshot
    private(set) var moment: Moment
    private(set) var size: Size
    private var lastShown: FeedCommand?

    package init(settings: NewsroomSettings, options: Options, snapshot: Snapshot, size: Size, moment: Moment) {
        (self.options, self.snapshot, self.size, self.moment) = (options, snapshot, size, moment)
        (bell, preferences) = (settings.bell, settings.preferences)
        list = ListScreen(tabs: settings.tabs, feed: settings.feed, now: moment.now)
    }

    var front: any ScreenState {
        get { stack.last ?? list }
        set {
            if !stack.isEmpty {
                stack[stack.count - 1] = newValue
            } else if let newValue = newValue as? ListScreen {
                list = newValue
            }
        }
    }

    /// When `timePassed` is next worth sending, apart from what the frame says.
    package var nextDue: Timestamp? {
        [list.awayAt, notice?.expiresAt, (stack.last as? SearchScreen)?.sendAt].compactMap { $0 }.filter {
            $0 > moment.now
        }.min()
    }

    package mutating func update(_ event: Event, at moment: Moment) -> [Effect] {
        self.moment = moment
        if let expiry = notice?.expiresAt, moment.now >= expiry { notice = nil }
        var effects: [Effect] = []
        switch event {
        case .key(let key): effects = press(key)
        case .resize(let size): self.size = size
        case .snapshot(let snapshot):
            if snapshot.bells > self.snapshot.bells { effects = [.ring] }
            self.snapshot = snapshot
        case .discussion(let discussion): change(DiscussionScreen.self) { $0.receive(discussion) }
        case .publishers(let result): change(SourcesScreen.self) { $0.publishers = result }
        case .picture(let request, let result): change(DetailsScreen.self) { $0.receive(result, for: request) }
        case .notice(let text): notice = Notice(text: text, expiresAt: nil)
        case .timePassed: break
        }
        return effects + settle()
    }

    /// What must be done if the program ends now.
    package var farewell: [Effect] {
        stack.compactMap { ($0 as? DiscussionScreen).map { .closeDiscussion($0.id, $0.place) } }
    }

    private mutating func change<State: ScreenState>(_ type: State.Type, _ body: (inout State) -> Void) {
        for index in stack.indices {
            guard var state = stack[index] as? State else { continue }
            body(&state)
            stack[index] = state
        }
    }

    private mutating func settle() -> [Effect] {
        list.isInFront = stack.isEmpty
        // Twice, because settling can change the status line, and with it the room for the body.
        var effects: [Effect] = []
        var settledIn: Size?
        for _ in 0..<2 {
            let scene = layout.scene
            guard scene.size != settledIn else { break }
            settledIn = scene.size
            effects += list.settle(in: scene)
            if !stack.isEmpty { effects += stack[stack.count - 1].settle(in: scene) }
        }
        let stories = stack.compactMap(\.storyList).last ?? list.stories
        let shown = FeedCommand.show(stories.feed, visible: stories.visibleIDs)
        defer { lastShown = shown }
        return shown == lastShown ? effects : effects + [.feed(shown)]
    }
}
