import NewsbellArticles
import NewsbellEngine
import NewsbellModel
import NewsbellProviderKit
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

/// Shows a story's known details immediately, and adds the text of its page once that has loaded.
struct ArticleScreen: Screen {
    private var story: Story
    /// Nil for a story without a page, and for a summary.
    private let link: PageLink?
    private var load: Load<ArticleContent>
    private var content: ArticleContent?
    private var view: ArticleView = ArticleView()
    /// The story's own picture.
    private var picture: PictureView?
    /// Non-nil while the user is typing a search.
    private var editor: LineEditor?
    /// True once the user has scrolled or the saved scroll position has been restored.
    private var hasPlace: Bool = false
    private var isMarkedRead: Bool = false
    private var isRefreshing: Bool = false
    private var archiveLookup: ArchiveLookup = ArchiveLookup()
    /// A copy of `ScreenContext.isPreview` from the last update.
    private var isPreview: Bool = false

    /// - Parameters:
    ///   - story: The story to show.
    ///   - link: The page to fetch, if any.
    ///   - context: Supplies the services that load the article.
    init(story: Story, link: PageLink?, context: ScreenContext) {
        self.story = story
        self.link = link
        load = ArticleContent.load(of: story, link: link, services: context.services)
        if let text = story.text, !text.isPage {
            view.show(ArticleText(own: text.document, page: nil), picturesFrom: .story(story.id))
        }
        if context.configuration.showsPictures {
            picture = storyPicture
        }
    }

    /// Opens a page that is not in any feed.
    init(link: PageLink, context: ScreenContext) {
        self.init(story: Story(page: link.url.withoutPassword), link: link, context: context)
    }

    var loads: [any BackgroundLoad] { [load] + [picture?.load].compactMap { $0 } + view.loads + archiveLookup.loads }

    var shownStory: StoryID? { story.id }

    var selectedText: String? { view.selection?.text }

    var closingIntents: [Intent] {
        guard !isPreview, hasArticle, let url = link?.storedURL else { return [] }
        // An article that was read to its end starts at the top again.
        let place = view.isAtEnd ? ArticlePlace(block: 0, linesPassed: 0) : view.place
        return [.effect(.store(.articlePlace(url: url, place)))]
    }

    private var article: Article? { content?.page?.article }

    private var hasArticle: Bool { article != nil || content?.isOwnTextEnough == true }

    private var storyPicture: PictureView? {
        story.pictureURL.map { PictureView(PageLink($0, from: .story(story.id))) }
    }

    func chrome(in context: ScreenContext) -> Chrome {
        if let editor { return Chrome(finding: editor, in: context) }
        // The header shows the title once the heading has scrolled out of view.
        let header =
            view.place.block == 0
            ? Line(" " + (story.publisher ?? story.site ?? "Story"), .heading) : Line(" " + story.title, .pageTitle)
        guard view.selection == nil else { return Chrome(header: header, keys: .selecting) }
        var chrome = Chrome(header: header, keys: .article)
        chrome.idleActions = story.idleActions
        chrome.status = status(in: context)
        chrome.signs = Sign.inArticle
        chrome.unhintedActions = view.search == nil ? [.findNext] : [.comments]
        chrome.unhintedActions += view.text.document.blocks.contains(where: \.isHeading) ? [] : [.contents]
        chrome.unhintedActions += story.media == nil ? [.play] : []
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        view.lines
    }

    mutating func update(in context: ScreenContext) -> [Intent] {
        isPreview = context.isPreview
        story = context.snapshot.stories[story.id] ?? story
        if let newContent = load.takeNewest() {
            take(newContent)
        }
        if let feed = feedInPlaceOfPage(in: context) { return [.goToTab(feed)] }
        let (archived, remarks) = archiveLookup.update()
        archived.map { take($0) }
        picture?.update(width: ArticleView.width(in: context.size).prose, in: context)

        let heading = ArticleHeading(
            story: story, isSummary: link == nil, isOwnTextWhole: content?.isOwnTextWhole == true,
            state: content?.page, readingMinutes: content?.minutes,
            context: context)
        view.heading = heading.lines(picture: picture)
        view.closing = heading.closingLines
        view.update(in: context)

        guard countsAsRead, !isPreview, !isMarkedRead else { return remarks }
        isMarkedRead = true
        return remarks + [
            .effect(.feed(.mark(context.snapshot.marks[story.id].commentsRead == nil ? .read : .readAgain, story)))
        ]
    }

    mutating func type(_ key: Key, in context: ScreenContext) {
        editor?.handle(key)
    }

    func story(in context: ScreenContext) -> Story? { story }

    mutating func click(line: Int, in context: ScreenContext) -> Action? {
        _ = view.footnote(atLine: line).map { go(to: $0, in: context) }
        return nil
    }

    mutating func go(to anchor: Anchor, in context: ScreenContext) -> [Intent] {
        hasPlace = true
        switch anchor {
        case .block(let index):
            view.go(to: ArticlePlace(block: index + 1, linesPassed: 0))
            return []
        case .footnote(let number, let block):
            return view.toggleFootnote(number, markedIn: block)
                ? [] : [.remark("The text of that footnote is not on this page")]
        }
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        if let typed = editor?.text {
            editor = nil
            view.search(for: action == .accept ? typed.nonEmpty : nil)
            return view.search == nil ? [] : find(.hereOrForward)
        }
        if view.selection != nil {
            defer { view.revealSelection() }
            return view.selection.handle(action)
        }
        if action == .readOn, view.isAtEnd {
            // The same key opens the screen, so a second press must not close the screen before the text has loaded.
            return isLoading ? [] : [.finishReading]
        }
        if view.move(action) {
            hasPlace = hasPlace || hasArticle
            return []
        }

        switch action {
        case .back:
            return [.close]
        case .nextStory, .previousStory:
            return [.step(action, showing: .article)]
        case .search:
            editor = LineEditor()
        // As in the list, the key goes to what is unread unless there is a search.
        case .findNext where view.search == nil:
            return [.returnToList, .perform(.readNextUnread)]
        case .findNext:
            return find(.forward)
        case .findPrevious:
            return find(.backward)
        case .links:
            return pickLink()
        case .pictures:
            return togglePictures()
        case .contents:
            return [
                ContentsScreen(view.text.document, at: view.place.block - 1).map { .open($0) }
                    ?? .remark("This text has no headings")
            ]
        case .select:
            view.startSelecting()
            return view.selection == nil ? [.remark("There is no text to select")] : []
        case .archived:
            guard let link = link ?? story.pageLink else { return [.remark("This story has no link")] }
            archiveLookup.start(for: story, at: link, services: context.services)
        case .refresh where content?.isOwnTextWhole == true && article != nil:
            // A new load starts with the story's own text.
            load = ArticleContent.load(of: story, link: link, services: context.services)
        case .refresh:
            isRefreshing = link != nil
            return [.effect(.refresh(LoadID(load)))]
        case .save where story.id.service == .page && article == nil:
            return [.remark("The page has not loaded")]
        default:
            return [.act(action, on: story)]
        }
        return []
    }

    private var isLoading: Bool {
        isRefreshing || !archiveLookup.loads.isEmpty || content == nil
            || (link != nil && content?.page == nil && !hasArticle)
    }

    /// An entry is read once it is opened. Another story is read once there is some text, if only its summary.
    private var countsAsRead: Bool {
        let isOwnTextAll = link == nil || content?.page?.failure != nil
        return hasArticle || story.source != nil || (isOwnTextAll && story.body != .none)
    }

    /// Returns the feed to open instead, if the address that the user gave turns out to be a feed.
    private func feedInPlaceOfPage(in context: ScreenContext) -> Feed? {
        guard let link, link.origin == .user, content?.page?.failure == .feed else { return nil }
        return context.services.directory.catalog.feed(named: link.url)
    }

    private mutating func take(_ newContent: ArticleContent) {
        content = newContent
        isRefreshing = false
        view.show(newContent.text, picturesFrom: article.map { .page($0.url) } ?? .story(story.id))
        if let article, story.id.service == .page {
            story = Story(page: story.id.key, article: article)
        }
        if hasArticle, !hasPlace {
            hasPlace = true
            newContent.place.map { view.go(to: $0) }
        }
    }

    private func status(in context: ScreenContext) -> [Line] {
        var parts = [isLoading ? Line("loading", .detail) : Line("\(view.percentRead)%", .detail)]
        if let time = article?.archivedAt {
            parts.append(Line("archived copy of " + context.time.day(of: time), .accent))
        } else if let page = content?.page, page.isStoredCopy, let article {
            parts.append(Line("copy from ", .detail) + context.time.ageLine(of: Int(article.fetchedAt)))
            parts += page.failure.map { [Line($0.sentence, .warning)] } ?? []
        }
        if content?.isOwnTextWhole == true, link != nil, !isLoading {
            let other = article == nil ? "the page" : "the feed's text"
            parts.append(Line(context.text(of: "\(keyOf: .refresh) for \(other)", in: .article), .detail))
        }
        if article?.damage != nil {
            parts.append(Line("damaged; see the end", .warning))
        }
        if context.snapshot.marks[story.id].isSaved {
            parts.append(Line("saved", .accent))
        }
        if let search = view.search, !search.matches.isEmpty {
            parts.append(Line(search.progress, .accent))
        }
        return parts
    }

    private mutating func find(_ direction: SearchDirection) -> [Intent] {
        guard let search = view.search else { return [.remark(.nothingToFind)] }
        guard !search.matches.isEmpty else { return [.remark("“\(search.words)” is not in this article")] }
        view.showMatch(direction)
        return []
    }

    private func pickLink() -> [Intent] {
        guard !view.text.references.isEmpty else { return [.remark("There is no link in this text")] }
        let origin: PageLink.Origin = article.map { .page($0.url) } ?? .story(story.id)
        return [
            .open(
                LinkPickerScreen(
                    view.text.references.map(\.reference), from: origin, startingAt: view.nextReferenceIndex))
        ]
    }

    private mutating func togglePictures() -> [Intent] {
        guard view.hasPictures else {
            picture = picture == nil ? storyPicture : nil
            return story.pictureURL == nil ? [.remark("There is no picture here")] : []
        }
        view.togglePictures()
        picture = view.showsPictures ? picture ?? storyPicture : nil
        return [.remark(view.showsPictures ? "Pictures are shown" : "Pictures are hidden")]
    }
}
