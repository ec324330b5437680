import CNcurses
import NewsbellWidgets

/// Draws a frame through ncurses, skipping the lines that have not changed since the previous frame.
struct Painter {
    let palette: Palette
    private var painted: [Line] = []
    private var paintedTheme: Theme = Theme()
    private var cursor: Frame.Position?

    init(wantsColor: Bool) {
        let hasColor = wantsColor && has_colors() && start_color() == OK && use_default_colors() == OK
        palette = Palette(size: hasColor ? Int(color_count()) : 0)
        curs_set(0)
    }

    /// Makes the next paint redraw every line.
    mutating func forget() {
        painted = []
    }

    /// Makes ncurses write every cell at the next paint, since something else has drawn over them.
    mutating func repaintAllCells() {
        painted.indices.forEach { redraw_row(Int32($0)) }
        forget()
    }

    /// Returns whether anything has changed. No line may be wider than the screen.
    mutating func paint(_ lines: [Line], cursor newCursor: Frame.Position?, theme: Theme) -> Bool {
        if theme != paintedTheme {
            paintedTheme = theme
            forget()
        }
        guard lines != painted || newCursor != cursor else { return false }
        for (row, line) in lines.enumerated() where row >= painted.count || painted[row] != line {
            draw(line, at: row)
        }
        let showsCursor = newCursor != nil
        if showsCursor != (cursor != nil) {
            curs_set(showsCursor ? 1 : 0)
        }
        painted = lines
        cursor = newCursor
        move(Int32(newCursor?.row ?? 0), Int32(newCursor?.column ?? 0))
        refresh()
        return true
    }

    private func draw(_ line: Line, at row: Int) {
        if row < painted.count, painted[row].spans.contains(where: { $0.link != nil }) {
            // ncurses does not track hyperlinks, and would leave old ones on the cells that have not changed.
            redraw_row(Int32(row))
        }
        move(Int32(row), 0)
        clrtoeol()
        for span in line.spans {
            let style = paintedTheme.style(of: span.look)
            set_pen(Self.attributes(of: style), pair(for: style))
            addstr(span.text)
        }
    }

    private func pair(for style: Style) -> Int32 {
        let foreground = palette.number(of: style.foreground)
        let background = palette.number(of: style.background)
        guard foreground != nil || background != nil else { return 0 }
        // To ncurses, -1 is the terminal's default colour.
        return max(0, alloc_pair(Int32(foreground ?? -1), Int32(background ?? -1)))
    }

    private static func attributes(of style: Style) -> attr_t {
        var attributes: attr_t = 0
        if style.attributes.contains(.bold) { attributes |= attribute_bold }
        if style.attributes.contains(.dim) { attributes |= attribute_dim }
        if style.attributes.contains(.italic) { attributes |= attribute_italic }
        if style.attributes.contains(.underline) { attributes |= attribute_underline }
        if style.attributes.contains(.reverse) { attributes |= attribute_reverse }
        return attributes
    }
}
