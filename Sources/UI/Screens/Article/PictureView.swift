import NewsbellModel
import NewsbellWidgets

/// A picture in coloured characters, rendered again when its width changes.
struct PictureView {
    private enum State {
        case loading
        case drawn([Line])
        case unavailable(PictureFailure)
    }

    private let link: PageLink
    private var state: State = .loading
    /// The most recently requested size.
    private var size: Size?
    /// The render in progress, or nil once it has finished. Replacing the load cancels the previous render.
    private(set) var load: Load<Result<String, PictureFailure>>?

    init(_ link: PageLink) {
        self.link = link
    }

    mutating func update(width: Int, in context: ScreenContext) {
        if let size, let result = load?.takeNewest() {
            state = Self.state(after: result, size: size)
            load = nil
        }
        if case .unavailable = state { return }
        guard size?.columns != width else { return }

        let newSize = Size(columns: width, rows: min(20, max(6, context.size.rows / 2)))
        size = newSize
        load = Load(result: { [link, services = context.services] in await services.drawPicture(link, newSize) })
    }

    func lines(width: Int) -> [Line] {
        switch state {
        case .loading: Line.wrapping("Loading the picture…", .detail, to: width)
        // After a resize, the old rendering may be too wide until the new one arrives.
        case .drawn(let lines): lines.map { $0.clipped(to: width) }
        case .unavailable(let failure): Line.wrapping("Picture unavailable: \(failure.rawValue).", .detail, to: width)
        }
    }

    private static func state(after result: Result<String, PictureFailure>, size: Size) -> State {
        switch result {
        case .failure(let failure):
            return .unavailable(failure)
        case .success(let output):
            let lines = PictureCells(output, size: size).lines
            return lines.isEmpty ? .unavailable(.notAPicture) : .drawn(lines)
        }
    }
}
