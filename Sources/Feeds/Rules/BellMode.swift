package enum BellMode: String, CaseIterable, Sendable {
    case all, alerts, off
}
