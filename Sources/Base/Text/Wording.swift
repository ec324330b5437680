extension Int {
    /// `1 point`, `2 points`.
    package func counting(_ noun: String, plural: String? = nil) -> String {
        if self == 1 {
            return "1 \(noun)"
        }
        return "\(self) \(plural ?? noun + "s")"
    }

    /// A count as tabs, the window title and `status` show it.
    package var badge: String { self > 99 ? "99+" : String(self) }
}
