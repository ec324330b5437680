import CNcurses
import Screens

/// Gives ncurses the lines of a frame that differ from the last.
struct Painter {
    /// An orange that can be read on both black and white.
    private static let accent: Int32 = 166

    /// 0 where colours are off.
    let colors: Int
    private var painted: [Line] = []
    private var cursor: Int?

    init(wantsColor: Bool) {
        let hasColor = wantsColor && has_colors() && start_color() == OK && use_default_colors() == OK
        colors = hasColor ? Int(color_count()) : 0
        curs_set(0)
    }

    mutating func forget() {
        painted = []
    }

    mutating func paint(_ frame: Frame) {
        guard frame.lines != painted || frame.cursor != cursor else { return }
        for (row, line) in frame.lines.enumerated() where row >= painted.count || painted[row] != line {
            move(Int32(row), 0)
            clrtoeol()
            for span in line.spans {
                set_pen(Self.attributes(of: span.style), pair(for: span.style))
                addstr(span.text)
            }
        }
        if (frame.cursor == nil) != (cursor == nil) { curs_set(frame.cursor == nil ? 0 : 1) }
        (painted, cursor) = (frame.lines, frame.cursor)
        move(0, Int32(frame.cursor ?? 0))
        refresh()
    }

    private func pair(for style: Style) -> Int32 {
        let (foreground, background) = (number(of: style.foreground), number(of: style.background))
        return foreground < 0 && background < 0 ? 0 : max(0, alloc_pair(foreground, background))
    }

    private func number(of color: Style.Color) -> Int32 {
        switch color {
        case .standard: -1
        // Of the basic eight, red is the nearest that shows on a light background. Direct colour has only those.
        case .accent: colors == 256 ? Self.accent : colors >= 8 ? COLOR_RED : -1
        case .indexed(let index): index < colors ? Int32(index) : -1
        }
    }

    private static func attributes(of style: Style) -> attr_t {
        (style.isBold ? attribute_bold : 0) | (style.isDim ? attribute_dim : 0)
            | (style.isItalic ? attribute_italic : 0)
            | (style.isUnderlined ? attribute_underline : 0) | (style.isReversed ? attribute_reverse : 0)
    }
}
