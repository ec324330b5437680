import Feeds
import Text

extension Reader {
    /// The lines around the body, and the scene that they leave for it.
    struct Layout {
        let chrome: Chrome
        let above: [Line]
        let below: [Line]
        let scene: Scene
    }

    private static let shortRows: Int = 16

    package var frame: Frame {
        let layout = layout
        let height = layout.scene.size.rows
        let body = front.body(in: layout.scene).prefix(height)
        let lines = layout.above + body + Array(repeating: Line(), count: height - body.count) + layout.below
        let cursor = layout.above.isEmpty ? nil : layout.chrome.cursor.map { min($0, size.columns - 1) }
        return Frame(lines: lines.map { $0.clipped(to: size.columns) }, cursor: cursor, title: title)
    }

    var layout: Layout {
        var scene = Scene(snapshot: snapshot, moment: moment, size: size, isShort: size.rows < Self.shortRows)
        let chrome = front.chrome(in: scene)
        var above = size.rows > 2 ? [chrome.header] : []
        var status = chrome.status + generalStatus
        if !scene.isShort {
            above.append(.rule(width: size.columns, label: chrome.banner))
        } else if let banner = chrome.banner {
            status.insert(banner, at: 0)
        }
        let footer = Footer(width: size.columns, hints: chrome.usefulBindings.compactMap(\.hint))
        var below = (alertLine.map { [$0] } ?? []) + footer.lines(status: status, notice: notice)
        if !scene.isShort { below.insert(.rule(width: size.columns), at: 0) }
        below = Array(below.prefix(max(0, size.rows - above.count - 1)))
        scene.size = Size(columns: size.columns, rows: size.rows - above.count - below.count)
        return Layout(chrome: chrome, above: above, below: below, scene: scene)
    }

    private var generalStatus: [Line] {
        let parts = [
            options.isDemo ? Line("demo", .accent) : nil,
            bell != .all && stack.isEmpty ? Line("bell \(bell.rawValue)", .dim) : nil,
            snapshot.storeWarning.map { Line($0, .accent) },
        ]
        return parts.compactMap { $0 }
    }

    private var alertLine: Line? {
        let waiting = snapshot.waitingAlerts
        guard let (alert, story) = waiting.last else { return nil }
        let more = waiting.count > 1 ? "+\(waiting.count - 1) more  " : ""
        let hint = Line("  " + more, .dim) + (stack.isEmpty ? Line("a") + Line(" go ", .dim) : Line())
        return Line(" ! " + alert.headline(for: story), .strong).truncated(to: size.columns - hint.width).padded(
            to: size.columns - hint.width) + hint
    }

    private var title: String {
        let unseen = list.tabs.reduce(0) { $0 + snapshot[$1].unseen.count }
        let alerts = snapshot.waitingAlerts.count
        return (unseen > 0 ? "(\(unseen.badge)) " : "") + (alerts > 0 ? "!\(alerts) " : "") + "newsbell"
    }
}
