import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText
import NewsbellWidgets

/// A story and its comments, kept live for as long as the screen is open.
struct DiscussionScreen: Screen {
    private let link: DiscussionLink
    private let load: Load<DiscussionSnapshot>
    private var view: ThreadView
    /// True once the view has restored the place of the last visit.
    private var hasPlace: Bool
    /// The context's `isPreview` at the last update. The load reads it too.
    private let previewing: Locked<Bool> = Locked(false)
    /// Set while the words to find are being typed.
    private var editor: LineEditor?

    /// A word that a search matched in the story. The view jumps to the word once the comments load.
    private var foundWord: String?

    /// - Parameters:
    ///   - link: The discussion, and perhaps a comment to start at.
    ///   - row: The story or the comment that the user opened, if it was in a list.
    ///   - context: Supplies the loader, and the place of any earlier visit in this run.
    init(_ link: DiscussionLink, row: Story?, context: ScreenContext) {
        self.link = link
        // A comment's row has its story's title, but not the rest of that story.
        let story = row?.isComment == true ? nil : row
        var opening = DiscussionOpening(
            story: story, comment: link.comment, usesStream: context.configuration.feeds.usesStream)
        opening.isPreview = { [previewing] in previewing.current }
        load = Load { [services = context.services, opening] channel in
            await services.loadDiscussion(link.id, opening, channel)
        }
        view = ThreadView(DiscussionSnapshot(id: link.id, story: story))
        let excerpt = story.flatMap { story in context.snapshot.feeds.values.compactMap { $0.excerpts[story.id] }.first
        }
        foundWord = excerpt?.text.isEmpty == false ? excerpt?.words.first : nil
        hasPlace = context.places[link.id] != nil
        view.restore(context.places[link.id], startingAt: link.comment)
    }

    private var story: Story? { view.discussion.story }
    private var isPreview: Bool { previewing.current }

    var loads: [any BackgroundLoad] { [load] + (view.filter.map { [$0.indexing] } ?? []) }

    var selectedText: String? { view.selection?.text }
    var shownStory: StoryID? { link.id }
    var discussedStory: StoryID? { isPreview ? nil : story?.id }

    var closingIntents: [Intent] {
        guard !isPreview else { return [] }
        // Do not overwrite the stored place if the screen closes before that place has loaded.
        let remembering: [Intent] = hasPlace ? [.rememberPlace(discussion: link.id, view.place)] : []
        return remembering + markingRead
    }

    private var markingRead: [Intent] {
        story.map { [.effect(.feed(.mark(.read, $0)))] } ?? []
    }

    func chrome(in context: ScreenContext) -> Chrome {
        if let editor { return Chrome(finding: editor, in: context) }
        if let filter = view.filter, filter.field.isTyping {
            return filter.field.chrome(count: filterCount, in: context)
        }
        let title = Line(" " + (story?.title ?? ""), .pageTitle).truncated(to: context.size.columns - 1)
        guard view.selection == nil else { return Chrome(header: title, keys: .selecting) }
        var chrome = Chrome(header: title, keys: .discussion)
        chrome.signs = Sign.inDiscussion
        chrome.unhintedActions = view.search == nil ? [.findNext] : [.read]
        chrome.status = view.summary.status(unviewedCount: view.unviewedCount, context: context)
        if let filter = view.filter {
            chrome.status.insert(
                Line(
                    context.text(
                        of: "filter: \(filter.field.editor.text), \(filterCount) (\(keyOf: .back) clears)",
                        in: .discussion), .accent), at: 0)
        }
        if let depthLimit = view.folds.depthLimit {
            chrome.status.append(Line(depthLimit == 0 ? "overview" : (depthLimit + 1).counting("level"), .accent))
        }
        if let search = view.search, search.count > 0 {
            chrome.status.append(Line(search.progress(at: view.selectedRow?.id), .accent))
        }
        return chrome
    }

    private var filterCount: String {
        let total = view.summary.commentCount.counting("comment")
        return view.filter.flatMap { $0.field.rule == nil ? nil : "\($0.matchCount) of \(total)" } ?? total
    }

    func body(in context: ScreenContext) -> [Line] {
        view.lines(in: context)
    }

    mutating func update(in context: ScreenContext) -> [Intent] {
        var intents: [Intent] = []
        // Previews get a smaller share of a site's requests, so one that was refused may load once it is entered.
        if previewing.exchange(context.isPreview), !isPreview, case .rationed = view.discussion.failure {
            intents.append(.effect(.refresh(LoadID(load))))
        }
        if let discussion = load.takeNewest() {
            let countBefore = story?.comments
            if !hasPlace {
                hasPlace = true
                view.restore(discussion.place, startingAt: link.comment)
            }
            view.show(discussion)
            // The read mark tells other processes that these comments need no alert.
            if let story, !isPreview, story.comments != countBefore, context.snapshot.marks.follows[story.id] != nil {
                intents += markingRead
            }
        }
        if !view.discussion.rows.isEmpty, let word = foundWord.take() {
            view.search(for: word)
            if view.search?.count == 0 {
                view.search(for: nil)
            }
            view.selectMatch(.hereOrForward, in: context)
        }
        view.update(in: context)
        if story != nil, let row = context.snapshot.stories[link.id],
            context.shownCounts.count(of: row) ?? 0 != view.summary.commentCount
        {
            intents.append(.rememberCount(view.summary.commentCount, of: row))
        }
        return intents
    }

    mutating func type(_ key: Key, in context: ScreenContext) {
        editor?.handle(key)
        guard view.filter?.field.isTyping == true else { return }
        view.changeFilter(in: context) { field in
            field.type(key)
            return true
        }
    }

    func story(in context: ScreenContext) -> Story? { story }

    mutating func click(line: Int, in context: ScreenContext) -> Action? {
        editor == nil && view.selection == nil && view.click(line: line, in: context) ? .fold : nil
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        if let typed = editor?.text {
            editor = nil
            view.search(for: action == .accept ? typed.nonEmpty : nil)
            return view.search == nil ? [] : find(.hereOrForward, in: context)
        }
        if view.selection != nil {
            defer { view.revealSelection(in: context) }
            return view.selection.handle(action)
        }
        if action == .filter || view.filter?.field.isTyping == true || (view.filter != nil && action == .back) {
            view.changeFilter(in: context) { $0.handle(action) }
            return []
        }
        switch action {
        case .back:
            return [.close]
        case .select:
            view.startSelecting()
            return view.selection == nil ? [.remark("There is no text to select")] : []
        case .refresh:
            return [.effect(.refresh(LoadID(load)))]
        case .search:
            editor = LineEditor()
            return []
        // As in the list, the key goes to what is new unless there is a search.
        case .findNext where view.search == nil:
            return handle(.nextNew, in: context)
        case .findNext:
            return find(.forward, in: context)
        case .findPrevious:
            return find(.backward, in: context)
        case .nextStory, .previousStory:
            return [.step(action, showing: .comments)]
        case .nextNew:
            return view.selectNextNew(in: context) ? [] : [.remark("No new comments")]
        case .links:
            let links = selectedLinks
            guard !links.isEmpty, let story else { return [.remark("There is no link in this comment")] }
            return [.open(LinkPickerScreen(links.map(Reference.link), from: .story(story.id)))]
        case .author:
            let name = view.selectedRow == nil ? story?.author : view.selectedRow?.comment?.author
            return [name.map { .showAuthor($0, on: link.id.service) } ?? .remark("This has no author")]
        case .openDiscussion:
            return [.effect(.open(selectedAddress(in: context)))]
        case .copyDiscussionLink:
            return [.effect(.copy(selectedAddress(in: context)))]
        case .read, .open, .copyLink, .save, .follow, .allDiscussions:
            return story.map { [.act(action, on: $0)] } ?? [.remark("The story has not loaded yet")]
        default:
            view.move(action, in: context)
            return []
        }
    }

    private var selectedLinks: [String] {
        if let row = view.selectedRow {
            return row.comment?.text.document.links ?? []
        }
        let inText = story?.text?.document.links ?? []
        return ([story?.url].compactMap { $0 } + inText).withoutRepeats
    }

    private func selectedAddress(in context: ScreenContext) -> String {
        let site = context.services.directory.catalog.site(of: link.id.service)
        return site?.address(view.selectedRow?.id ?? link.id.post, link.id.post) ?? link.url
    }

    private mutating func find(_ direction: SearchDirection, in context: ScreenContext) -> [Intent] {
        guard let search = view.search else { return [.remark(.nothingToFind)] }
        guard search.count > 0 else { return [.remark("“\(search.words)” is not in this discussion")] }
        view.selectMatch(direction, in: context)
        return []
    }
}
