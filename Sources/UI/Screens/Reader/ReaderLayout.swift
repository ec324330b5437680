import NewsbellEngine
import NewsbellModel
import NewsbellText
import NewsbellWidgets

enum MouseTarget {
    case action(Action)
    case tab(Feed)
    case link(String)
    /// A zero-based line of the pane's body.
    case line(Int)
}

/// Divides the window among the panes' headers, their bodies and the footer, and draws them.
struct ReaderLayout {
    /// The headers and the footer, cached between an update and the paint that follows.
    struct Surround {
        fileprivate var chromes: [Pane: Chrome] = [:]
        fileprivate var footer: [Line] = []
    }

    /// With fewer rows than this, there are no rules and a story gets one line.
    private static let tallRows: Int = 16

    private let reader: Reader
    private let panes: [Pane]
    private let split: SplitLayout
    private let isShort: Bool
    private(set) var surround: Surround = Surround()

    init(_ reader: Reader, reusing known: Surround? = nil) {
        self.reader = reader
        panes = reader.visiblePanes
        split = SplitLayout(columns: reader.size.columns, panes: panes)
        isShort = reader.size.rows < Self.tallRows
        if let known {
            surround = known
            return
        }
        for pane in panes {
            surround.chromes[pane] = reader.panes.screen(in: pane).chrome(in: context(of: pane))
        }

        surround.footer = reader.prompt == nil ? Array(footerLines.prefix(footerRoom)) : footerLines.suffix(footerRoom)
    }

    var bodyRows: Int { reader.size.rows - headerRows - surround.footer.count }

    var frame: Frame {
        Frame(lines: linesOfPanes + surround.footer, cursor: cursor, title: windowTitle)
    }

    func chrome(of pane: Pane) -> Chrome {
        surround.chromes[pane] ?? reader.panes.screen(in: pane).chrome(in: context(of: pane))
    }

    func context(of pane: Pane) -> ScreenContext {
        ScreenContext(
            snapshot: reader.snapshot, configuration: reader.configuration, services: reader.environment.services,
            time: reader.time, frontTab: reader.panes.list.feed, places: reader.places, shownCounts: reader.shownCounts,
            size: Size(columns: split.width(of: pane), rows: bodyRows), isShort: isShort,
            isPreview: pane == .side && reader.panes.focus == .main)
    }

    /// Returns the target of a click or of the wheel. Nil for a click on a horizontal rule or the footer.
    func target(of report: MouseReport) -> (pane: Pane, target: MouseTarget)? {
        guard let pane = panes.last(where: { split.origin(of: $0) <= report.column }) else { return nil }
        guard report.kind == .click else {
            let canScroll = reader.configuration.keymap.bindings(in: chrome(of: pane).keys).contains {
                $0.action == .down
            }
            return canScroll ? (pane, .action(report.kind == .wheelUp ? .wheelUp : .wheelDown)) : nil
        }

        let column = report.column - split.origin(of: pane)
        if report.row == 0, headerRows > 0, reader.panes.topScreen(of: pane) == nil {
            return reader.panes.list.tab(atColumn: column, in: context(of: pane)).map { (pane, .tab($0)) }
        }
        guard (headerRows..<headerRows + bodyRows).contains(report.row) else { return nil }
        let link = paneLines(of: pane)[report.row].link(atColumn: column)
        return (pane, link.map(MouseTarget.link) ?? .line(report.row - headerRows))
    }

    private var headerRows: Int {
        guard reader.size.rows > 2 else { return 0 }
        return isShort ? 1 : 2
    }

    /// The body keeps at least one row.
    private var footerRoom: Int { max(0, reader.size.rows - headerRows - 1) }

    private var focusedChrome: Chrome { chrome(of: reader.panes.focus) }
    private var isListInFocus: Bool { reader.panes.isListInFocus }

    private var cursor: Frame.Position? {
        if let prompt = reader.prompt {
            return Frame.Position(
                row: reader.size.rows - 1,
                column: min(prompt.field(width: reader.size.columns).cursor, reader.size.columns - 1))
        }
        guard headerRows > 0, let column = focusedChrome.cursor else { return nil }
        return Frame.Position(
            row: focusedChrome.cursorLine.map { headerRows + min($0, bodyRows - 1) } ?? 0,
            column: min(split.origin(of: reader.panes.focus) + column, reader.size.columns - 1))
    }

    private var windowTitle: String {
        let unseen = reader.configuration.feeds.tabs.reduce(0) { $0 + reader.snapshot[$1].unseenCount }
        let alerts = reader.snapshot.waitingAlerts.count
        var parts: [String] = []
        if unseen > 0 {
            parts.append("(\(unseen.badge))")
        }
        if alerts > 0 {
            parts.append("!\(alerts)")
        }
        return (parts + ["newsbell"]).joined(separator: " ")
    }

    private var linesOfPanes: [Line] {
        guard panes.count > 1 else { return paneLines(of: reader.panes.focus) }
        return split.join(main: paneLines(of: .main), side: paneLines(of: .side), ruleRow: headerRows > 1 ? 1 : nil)
    }

    private func paneLines(of pane: Pane) -> [Line] {
        let chrome = chrome(of: pane)
        let width = split.width(of: pane)
        var label = chrome.banner
        if pane != reader.panes.focus, label == nil, !chrome.status.isEmpty {
            // The footer shows only the focused pane's status, so the other pane's status goes in its header rule.
            label = chrome.status.dotted
        }
        let header = [chrome.header.truncated(to: width), .rule(width: width, label: label)].prefix(headerRows)
        return header + reader.panes.screen(in: pane).body(in: context(of: pane)).fitted(toRows: bodyRows)
    }

    private var footerLines: [Line] {
        var lines: [Line] = isShort ? [] : [split.bottomRule]
        if let alertLine {
            lines.append(alertLine)
        }
        if let prompt = reader.prompt {
            return lines + prompt.remarks(width: reader.size.columns) + [prompt.field(width: reader.size.columns).line]
        }
        let chrome = focusedChrome
        let hinted = chrome.usefulBindings(in: reader.configuration.keymap).without(chrome.unhintedActions)
        let footer = Footer(width: reader.size.columns, hints: hinted.hints)
        return lines + footer.lines(status: status, notice: reader.notice)
    }

    private var status: [Line] {
        var parts = focusedChrome.status
        if isShort, let banner = focusedChrome.banner {
            // A short window has no header rule to show the banner.
            parts.insert(banner, at: 0)
        }
        if reader.environment.isDemo {
            parts.append(Line("demo", .accent))
        }
        let bell = reader.configuration.feeds.bell
        if bell != .all, isListInFocus {
            parts.append(Line("bell \(bell.rawValue)", .detail))
        }
        reader.syncNews.progress.map { parts.append(Line($0, .detail)) }
        for warning in [reader.settingsMistake, reader.snapshot.libraryWarning].compactMap({ $0 })
            + reader.syncNews.failures
        {
            parts.append(Line(warning, .warning))
        }
        return parts
    }

    private var alertLine: Line? {
        let waiting = reader.snapshot.waitingAlerts
        guard let latest = waiting.last else { return nil }
        var hint = Line.spaces(2)
        if waiting.count > 1 {
            hint += Line("+\(waiting.count - 1) more  ", .detail)
        }
        if isListInFocus {
            let key = reader.configuration.keymap.text(of: "\(keyOf: .nextAlert)")
            hint += Line(key, .key) + Line(" go ", .detail)
        }
        let room = reader.size.columns - hint.width
        let headline = Line(" ! " + latest.alert.headline(for: latest.story), .alert)
        return headline.truncated(to: room).padded(to: room) + hint
    }
}
