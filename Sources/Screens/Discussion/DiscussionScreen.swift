import Feeds
import Text

struct DiscussionScreen: ScreenState {
    private(set) var view: ThreadView
    /// Kept, because it takes a walk over every comment and each key lays the screen out several times.
    private var status: [Line] = []
    private var editor: LineEditor?
    /// The text last looked for.
    private var sought: String = ""
    /// The stored place still applies: the user has not moved, and this run knows no later one.
    private var wantsStoredPlace: Bool

    init(id: Int, story: Story, place: DiscussionPlace?) {
        view = ThreadView(discussion: DiscussionSnapshot(id: id, story: story), place: place ?? DiscussionPlace())
        wantsStoredPlace = place == nil
        status = Self.status(of: view.discussion)
    }

    var id: Int { view.discussion.id }
    var place: DiscussionPlace { view.place }

    mutating func receive(_ discussion: DiscussionSnapshot) {
        guard discussion.id == id else { return }
        view.show(discussion, at: wantsStoredPlace ? discussion.place : nil)
        (wantsStoredPlace, status) = (false, Self.status(of: discussion))
    }

    func chrome(in scene: Scene) -> Chrome {
        if let field = editor?.field(prompt: Line(" Find ", .strong), width: scene.size.columns) {
            return Chrome(header: field.line, keymap: .finding, cursor: field.cursor)
        }
        let title = Line(" " + (view.discussion.story?.title ?? ""), .bold).truncated(to: scene.size.columns - 1)
        return Chrome(header: title, keymap: .discussion, status: status)
    }

    func body(in scene: Scene) -> [Line] {
        let lines = view.lines(in: scene)
        return sought.isEmpty ? lines : lines.map { $0.highlighting(sought) }
    }

    mutating func settle(in scene: Scene) -> [Effect] {
        view.settle(in: scene)
        return []
    }

    mutating func type(_ key: Key, in scene: Scene) {
        editor?.handle(key)
    }

    mutating func handle(_ action: Action, in scene: Scene) -> [Intent] {
        guard let story = view.discussion.story else { return [.pop] }
        if let typed = editor?.text {
            editor = nil
            sought = action == .accept ? typed : ""
            return sought.isEmpty ? [] : find(forward: true, includingSelection: true, in: scene)
        }
        let link = Story.discussionURL(of: view.selectedRow?.id ?? id)
        switch action {
        case .back: return [.effect(.closeDiscussion(id, place)), .effect(.feed(.markRead(story))), .pop]
        case .refresh: return [.effect(.refreshDiscussion)]
        case .search: editor = LineEditor()
        case .findNext, .findPrevious: return find(forward: action == .findNext, includingSelection: false, in: scene)
        case .nextNew:
            if !view.seek(forward: true, in: scene, where: view.discussion.isNew) {
                return [.notice("No new comments")]
            }
        case .links:
            let links =
                view.selectedRow.map { $0.comment?.text.links ?? [] } ?? [story.url].compactMap { $0 }
                + (story.text?.links ?? [])
            return links.isEmpty ? [.notice("There is no link in this comment")] : [.push(PickerScreen(links: links))]
        case .openDiscussion: return [.effect(.open(link))]
        case .copyDiscussionLink: return [.effect(.copy(link))]
        case .open, .copyLink, .save, .follow: return [.act(action, on: story)]
        default: view.move(action, in: scene)
        }
        return []
    }

    private mutating func find(forward: Bool, includingSelection: Bool, in scene: Scene) -> [Intent] {
        let words = sought.lowercased()
        guard !words.isEmpty else { return [.notice("Press / to say what to find")] }
        func holdsWords(_ text: Markup?, by author: String?) -> Bool {
            "\(author ?? "") \(text?.plainText ?? "")".lowercased().contains(words)
        }
        let story = view.discussion.story
        let isInStory = holdsWords(story?.text, by: nil)
        let isHere = view.selectedRow.map { holdsWords($0.comment?.text, by: $0.comment?.author) } ?? isInStory
        if !(includingSelection && isHere),
            !view.seek(forward: forward, in: scene, where: { holdsWords($0.comment?.text, by: $0.comment?.author) })
        {
            guard isInStory else { return [.notice("“\(sought)” is not in this discussion")] }
            view.move(.first, in: scene)
        }
        view.reveal(in: scene) { $0.text.lowercased().contains(words) }
        return []
    }

    private static func health(of discussion: DiscussionSnapshot) -> [Line] {
        if let failure = discussion.failure {
            return failure.isOutage
                ? [Line("offline", .strong), Line(failure.sentence)] : [Line(failure.sentence, .accent)]
        }
        if case let failures = discussion.commentFailures, let first = failures.first {
            return [Line("retrying \(failures.count.counting("comment")): \(first.sentence)", .accent)]
        }
        return [discussion.isLoaded && !discussion.isSlow ? Line("live") : Line("loading", .dim)]
    }

    private static func status(of discussion: DiscussionSnapshot) -> [Line] {
        let count = discussion.rows.count { $0.comment != nil }
        let new = discussion.newestSeen == nil ? 0 : discussion.rows.count(where: discussion.isNew)
        return health(of: discussion) + (count > 0 ? [Line(count.counting("comment"), .dim)] : [])
            + (new > 0 ? [Line("\(new) new (x)", .strong)] : [])
            + (discussion.isCutShort ? [Line("too long to show whole; O opens it", .accent)] : [])
    }
}
