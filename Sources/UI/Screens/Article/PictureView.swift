import NewsbellModel
import NewsbellSettings
import NewsbellWidgets

/// A picture, which is drawn again when its pane's width or the way of drawing changes.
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
    /// A change of font changes the pane's width, and perhaps not the picture's.
    private var occasion: (columns: Int, mode: GraphicsMode)?
    /// The render in progress, or nil once it has finished. Replacing the load cancels the previous render.
    private(set) var load: Load<Result<DrawnPicture, PictureFailure>>?

    init(_ link: PageLink) {
        self.link = link
    }

    mutating func update(width: Int, in context: ScreenContext) {
        if let size, let result = load?.takeNewest() {
            state = Self.state(after: result, size: size)
            load = nil
        }
        if case .unavailable = state { return }
        let mode = context.configuration.graphics
        guard size?.columns != width || occasion?.columns != context.size.columns || occasion?.mode != mode else {
            return
        }
        let newSize = Size(columns: width, rows: min(24, max(6, context.size.rows * 2 / 3)))
        (size, occasion) = (newSize, (context.size.columns, mode))
        load = Load(result: { [link, services = context.services] in await services.drawPicture(link, newSize, mode) })
    }

    func lines(width: Int) -> [Line] {
        switch state {
        case .loading: Line.wrapping("Loading the picture…", .detail, to: width)
        // After a resize, the old rendering may be too wide until the new one arrives.
        case .drawn(let lines): lines.map { $0.clipped(to: width) }
        case .unavailable(let failure): Line.wrapping("Picture unavailable: \(failure.rawValue).", .detail, to: width)
        }
    }

    private static func state(after result: Result<DrawnPicture, PictureFailure>, size: Size) -> State {
        switch result {
        case .failure(let failure):
            return .unavailable(failure)
        case .success(.pixels(let image)):
            return .drawn(image.lines)
        case .success(.cells(let output)):
            let lines = PictureCells(output, size: size).lines
            return lines.isEmpty ? .unavailable(.notAPicture) : .drawn(lines)
        }
    }
}
