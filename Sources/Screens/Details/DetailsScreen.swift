import FeedEngine
import NewsModel
import Settings
import TerminalUI
import Text

extension KeyContext {
    fileprivate static let details: KeyContext = KeyContext("Details")
}

/// A story in full, with its picture.
struct DetailsScreen: Screen {
    static let keys: Keymap.Section = Keymap.Section(
        .details,
        .movement + [Binding].story.without([.details]) + [
            Binding(["q", .escape, " "], .back, "Back", hint: "back"), .help,
        ])

    private var story: Story
    /// The text, once it has come from the store.
    private var storedText: Markup?
    private let textLoad: Load<Markup?>?
    /// Nil for a story that is not expected to have one.
    private var picture: PictureView?
    private var scroll: TextScroll = TextScroll()
    private let documents: DocumentViewCache = DocumentViewCache()

    init(story: Story, context: ScreenContext) {
        self.story = story
        let services = context.services
        textLoad = story.body == .inStore ? Load(result: { await services.storedText(story.id) }) : nil
        let isArticle = story.discussion == nil
        if isArticle, context.configuration.showsPictures {
            picture = PictureView(url: story.pictureURL)
        }
    }

    var loads: [any BackgroundLoad] {
        let loads: [(any BackgroundLoad)?] = [textLoad, picture?.load]
        return loads.compactMap { $0 }
    }

    func chrome(in context: ScreenContext) -> Chrome {
        var chrome = Chrome(title: "Details", keys: .details)
        chrome.idleActions = story.discussion == nil ? Action.needingDiscussion : []
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        scroll.visible(lines(in: context), height: context.size.rows, margin: .spaces(1))
    }

    mutating func update(in context: ScreenContext) -> [Intent] {
        story = context.snapshot.stories[story.id] ?? story
        if let text = textLoad?.takeNewest() {
            storedText = text
        }
        picture?.update(in: context)
        return []
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        if action == .back { return [.close] }
        let hasScrolled = scroll.handle(action, lineCount: lines(in: context).count, height: context.size.rows)
        return hasScrolled ? [] : [.act(action, on: story)]
    }

    private func lines(in context: ScreenContext) -> [Line] {
        let width = DocumentView.Width(prose: context.proseWidth, links: context.size.columns - 2)
        var heading = Line.wrapping(story.title, .pageTitle, to: width.prose)
        heading += story.bylineParts(time: context.time, commentCount: story.comments, showsDate: true).flowed(
            to: width.prose)
        if let link = story.link {
            heading += DocumentView(link: link, width: width).lines
        }
        let text = (story.text ?? storedText).map { documents.view(of: $0, key: 0, width: width).lines }
        return [heading, text ?? [], picture?.lines(width: width.prose) ?? []].asParagraphs
    }
}
