import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellSettings

extension Snapshot {
    /// An older alert is not new: the library only failed to load it at startup.
    private static let longestAlertDelay: Seconds = 10 * .minute

    /// Returns the bell, and the user's command for each new alert, whichever process raised the alert.
    func effects(since earlier: Snapshot, onAlert command: String?, now: ClockReading) -> [Effect] {
        let ringing: [Effect] = bells > earlier.bells ? [.ring] : []
        guard let command, marks.alerts != earlier.marks.alerts else { return ringing }
        let known = Dictionary(earlier.marks.alerts.map { ($0.subject, $0.at) }) { $1 }
        let raised = marks.alerts.filter {
            known[$0.subject] != $0.at && now.isRecent($0.at, within: Self.longestAlertDelay)
        }
        return ringing + raised.compactMap { alert in stories[alert.story].map { .run(command, on: $0, for: alert) } }
    }
}

extension Announcement {
    var alert: (alert: Alert, story: Story)? {
        switch self {
        case .alert(let alert, let story), .missedAlert(let alert, let story): (alert, story)
        case .arrival, .receipt, .reopenTab: nil
        }
    }

    /// A snapshot holds only the latest alerts, so in a flood the user's command would miss some without this.
    func effects(under configuration: Configuration) -> [Effect] {
        guard let (alert, story) = alert else { return [] }
        let running = configuration.alertCommand.map { [Effect.run($0, on: story, for: alert)] } ?? []
        guard case .alert = self, configuration.notifies else { return running }
        return running + [.notify(alert.headline(for: story))]
    }
}
