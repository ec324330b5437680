import Feeds
import Text

/// A story in full, with its picture.
struct DetailsScreen: ScreenState {
    private var story: Story
    private let hasPicture: Bool
    private var request: PictureRequest?
    /// Nil while loading.
    private var picture: Result<[Line], PictureFailure>?
    private var scroll: TextScroll = TextScroll()

    init(story: Story, showsPictures: Bool) {
        self.story = story
        hasPicture = showsPictures && story.id.item == nil
        picture = story.pictureURL == nil ? .failure(.noAddress) : nil
    }

    mutating func receive(_ result: Result<String, PictureFailure>, for request: PictureRequest) {
        guard request == self.request else { return }
        picture = result.flatMap { output in
            let lines = PictureCells(output, size: request.size).lines
            return lines.isEmpty ? .failure(.notAPicture) : .success(lines)
        }
    }

    func chrome(in scene: Scene) -> Chrome {
        Chrome(
            header: Line(" Details", .strong), keymap: .details,
            idleActions: story.id.item == nil ? Action.needingDiscussion : [])
    }

    func body(in scene: Scene) -> [Line] { scroll.visible(lines(in: scene), height: scene.size.rows) }

    mutating func settle(in scene: Scene) -> [Effect] {
        story = scene.snapshot.stories[story.id] ?? story
        guard hasPicture, let url = story.pictureURL, request?.size.columns != scene.size.proseWidth else { return [] }
        if case .failure = picture { return [] }
        request = PictureRequest(
            url: url, size: Size(columns: scene.size.proseWidth, rows: min(20, max(6, scene.size.rows / 2))))
        return [.loadPicture(request)]
    }

    mutating func handle(_ action: Action, in scene: Scene) -> [Intent] {
        if action == .back { return [.effect(.loadPicture(nil)), .pop] }
        return scroll.handle(action, lineCount: lines(in: scene).count, height: scene.size.rows)
            ? [] : [.act(action, on: story)]
    }

    private func lines(in scene: Scene) -> [Line] {
        let width = scene.size.proseWidth
        let heading =
            Line.wrapping(story.title, .bold, to: width) + story.byline(at: scene.moment, width: width, withDate: true)
            + (story.link.map { Line.wrapping($0, .link, to: width) } ?? [])
        let parts = [heading, story.text?.lines(width: width) ?? [], hasPicture ? pictureLines(width: width) : []]
        return Array(parts.filter { !$0.isEmpty }.joined(separator: [Line()])).indented(by: .spaces(1))
    }

    private func pictureLines(width: Int) -> [Line] {
        switch picture {
        case nil: [Line("Loading the picture…", .dim)]
        case .success(let lines): lines
        case .failure(let failure): Line.wrapping("Picture unavailable: \(failure.rawValue).", .dim, to: width)
        }
    }
}
