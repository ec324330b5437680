import FeedEngine
import NewsModel
import TerminalUI
import Text

/// Shares the window between the panes' headers, their bodies and the footer, and draws them.
struct ReaderLayout {
    /// All that is drawn around the bodies. It is worth keeping between an update and the paint that follows.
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
            surround.chromes[pane] = reader.screen(in: pane).chrome(in: context(of: pane))
        }
        // The body keeps at least one row.
        surround.footer = Array(footerLines.prefix(max(0, reader.size.rows - headerRows - 1)))
    }

    var bodyRows: Int { reader.size.rows - headerRows - surround.footer.count }

    var frame: Frame {
        Frame(lines: linesOfPanes + surround.footer, cursor: cursor, title: windowTitle)
    }

    func chrome(of pane: Pane) -> Chrome {
        surround.chromes[pane] ?? reader.screen(in: pane).chrome(in: context(of: pane))
    }

    func context(of pane: Pane) -> ScreenContext {
        ScreenContext(
            snapshot: reader.snapshot, configuration: reader.configuration, services: reader.environment.services,
            time: reader.time, frontTab: reader.list.feed, places: reader.places,
            size: Size(columns: split.width(of: pane), rows: bodyRows), isShort: isShort,
            isPreview: pane == .side && reader.navigator.focus == .main)
    }

    private var headerRows: Int {
        guard reader.size.rows > 2 else { return 0 }
        return isShort ? 1 : 2
    }

    private var focusedChrome: Chrome { chrome(of: reader.navigator.focus) }
    private var isListInFocus: Bool { reader.navigator.top(of: reader.navigator.focus) == nil }

    private var cursor: Int? {
        guard headerRows > 0, let column = focusedChrome.cursor else { return nil }
        return min(split.origin(of: reader.navigator.focus) + column, reader.size.columns - 1)
    }

    private var windowTitle: String {
        let unseen = reader.configuration.feeds.tabs.reduce(0) { $0 + reader.snapshot[$1].unseen.count }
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
        guard panes.count > 1 else { return paneLines(of: reader.navigator.focus) }
        return split.join(main: paneLines(of: .main), side: paneLines(of: .side), ruleRow: headerRows > 1 ? 1 : nil)
    }

    private func paneLines(of pane: Pane) -> [Line] {
        let chrome = chrome(of: pane)
        let width = split.width(of: pane)
        var label = chrome.banner
        if pane != reader.navigator.focus, label == nil, !chrome.status.isEmpty {
            // The footer holds only the status of the pane that has the keys.
            label = chrome.status.dotted
        }
        let header = [chrome.header.truncated(to: width), .rule(width: width, label: label)].prefix(headerRows)
        return header + reader.screen(in: pane).body(in: context(of: pane)).fitted(toRows: bodyRows)
    }

    private var footerLines: [Line] {
        var lines: [Line] = isShort ? [] : [split.bottomRule]
        if let alertLine {
            lines.append(alertLine)
        }
        let hints = focusedChrome.usefulBindings(in: reader.configuration.keymap).hints
        return lines + Footer(width: reader.size.columns, hints: hints).lines(status: status, notice: reader.notice)
    }

    private var status: [Line] {
        var parts = focusedChrome.status
        if isShort, let banner = focusedChrome.banner {
            // There is no rule to hold it.
            parts.insert(banner, at: 0)
        }
        if reader.environment.isDemo {
            parts.append(Line("demo", .accent))
        }
        let bell = reader.configuration.feeds.bell
        if bell != .all, isListInFocus {
            parts.append(Line("bell \(bell.rawValue)", .detail))
        }
        if let warning = reader.snapshot.storeWarning {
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
