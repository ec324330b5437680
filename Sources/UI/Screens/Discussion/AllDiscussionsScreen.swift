import NewsbellModel
import NewsbellProviderKit
import NewsbellText
import NewsbellWidgets

extension KeyContext {
    fileprivate static let allDiscussions: KeyContext = KeyContext("Every discussion of a link")
}

/// Lists every discussion of a story's link, on all sites.
struct AllDiscussionsScreen: Screen {
    private enum Progress: Sendable {
        /// The link is private, and is sent only if the user agrees.
        case question
        case search(DiscussionSearch)
    }

    static let keys: Keymap.Section = Keymap.Section(
        .allDiscussions,
        .movement + [
            Binding([.enter, " ", "c"], .accept, "Open the discussion", hint: "open"),
            Binding(["o", "O"], .openDiscussion, "Open it in the browser", hint: "browser"),
            Binding(["y", "Y"], .copyLink, "Copy its link"), .refresh, .back, .help,
        ])

    private static let shortestTitle: Int = 12

    private let story: Story
    private let load: Load<Progress>
    private var search: DiscussionSearch
    private var isAsking: Bool = false
    private var maySendLink: Bool
    private var cursor: RowCursor = RowCursor()

    init(of story: Story, maySendLink: Bool = false, context: ScreenContext) {
        let directory = context.services.directory
        self.story = story
        self.maySendLink = maySendLink
        search = DiscussionSearch(of: story, catalog: directory.catalog)
        load = Load { channel in
            if !maySendLink, story.url != nil, await directory.isPrivate(story) { return channel.deliver(.question) }
            channel.deliver(.search(await directory.discussions(of: story) { channel.deliver(.search($0)) }))
        }
    }

    var loads: [any BackgroundLoad] { [load] }

    private var selected: FoundDiscussion? { search.found.dropFirst(cursor.index).first }

    func chrome(in context: ScreenContext) -> Chrome {
        let title = Line(" Discussions  ", .heading) + Line(story.title, .detail)
        var chrome = Chrome(header: title.truncated(to: context.size.columns - 1), keys: .allDiscussions)
        guard !isAsking else { return chrome }

        chrome.status = [Line(search.isFinished ? search.found.count.counting("discussion") : "asking", .detail)]
        chrome.status += search.failures.map { Line("\($0.site): \($0.failure.sentence)", .warning) }
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        if isAsking {
            return context.placeholder(Message.question(aboutSending: story.url ?? ""), keys: .allDiscussions)
        }
        guard !search.found.isEmpty else {
            guard search.isFinished else { return [] }
            let advice: [Message] = search.failures.isEmpty ? [] : ["\(keyOf: .refresh) tries again."]
            return context.placeholder(["No discussion of this link was found."] + advice, keys: .allDiscussions)
        }

        let rows = search.found.map { $0.facts(catalog: context.services.directory.catalog, time: context.time) }
        let columns = Self.columns(of: rows, fitting: context.size.columns - 3)
        return cursor.lines(count: rows.count, size: context.size) { index, isSelected in
            let cells = columns.map { (rows[index][$0.index] ?? "").padded(to: $0.width + 2) }
            let title = search.found[index].story?.title ?? search.found[index].url
            let hasRoomForTitle = cells.joined().cellWidth + Self.shortestTitle < context.size.columns
            guard hasRoomForTitle else {
                return Line(" " + cells.joined().withoutTrailingSpace, isSelected ? .selection : .text)
            }
            return Line(" " + cells.joined(), isSelected ? .selection : .text) + Line(title, .detail)
        }
    }

    mutating func update(in context: ScreenContext) -> [Intent] {
        switch load.takeNewest() {
        case .question:
            isAsking = true
        case .search(let newer):
            // A cursor that the user has moved stays on its discussion when a late answer reorders the rows.
            let kept = cursor.index > 0 ? newer.found.firstIndex { $0.url == selected?.url } : nil
            search = newer
            cursor.select(kept ?? 0, count: newer.found.count, height: context.size.rows)
        case nil:
            break
        }
        return []
    }

    mutating func click(line: Int, in context: ScreenContext) -> Action? {
        !isAsking && cursor.click(line: line, count: search.found.count, height: context.size.rows) ? .accept : nil
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        if action == .back { return [.close] }
        if action == (isAsking ? .accept : .refresh) {
            self = AllDiscussionsScreen(of: story, maySendLink: isAsking || maySendLink, context: context)
            return []
        }
        guard !isAsking, let selected, !cursor.handle(action, count: search.found.count, height: context.size.rows)
        else { return [] }

        switch action {
        case .accept:
            guard let id = selected.id else { return [.effect(.open(selected.url))] }
            return [
                .open(
                    DiscussionScreen(DiscussionLink(id: id, url: selected.url), row: selected.story, context: context))
            ]
        case .openDiscussion: return [.effect(.open(selected.url))]
        case .copyLink: return [.effect(.copy(selected.url))]
        default: return []
        }
    }

    /// The facts that have room, and their widths. The points go first, and then the date.
    private static func columns(of rows: [[String?]], fitting room: Int) -> [(index: Int, width: Int)] {
        var columns = (0..<4).map { index in (index: index, width: rows.map { $0[index]?.cellWidth ?? 0 }.max() ?? 0) }
        for spare in [2, 1] where columns.reduce(0, { $0 + $1.width + 2 }) - 2 > room {
            columns.remove(at: spare)
        }
        return columns.filter { $0.width > 0 }
    }
}

extension FoundDiscussion {
    /// The site, the date, the points and the count of comments.
    package func facts(catalog: FeedCatalog, time: TimeFormatter) -> [String?] {
        [
            id.flatMap { catalog.site(of: $0.service)?.title } ?? host, story?.time.map(time.day),
            story?.score?.counting("point"), story?.comments?.counting("comment"),
        ]
    }
}

extension Message {
    static func question(aboutSending link: String) -> [Message] {
        [
            "This entry is from a private feed. Send its link to the search service?", "\(link.withoutSecrets)",
            "\(keyOf: .accept) sends it, and \(keyOf: .back) goes back.",
        ]
    }
}
