import Screens

/// The keymap as the manual and the man page show it, with the keys that most screens share said once.
struct KeySection {
    let title: String
    var note: String?
    let bindings: [Binding]

    static var all: [KeySection] {
        let movement = Keymap.movement.map(\.keys)
        let screens = Keymap.allCases.map { keymap in
            let own = keymap.bindings.filter { !movement.contains($0.keys) }
            guard keymap.bindings.count - own.count == movement.count else {
                return KeySection(title: keymap.rawValue, bindings: keymap.bindings)
            }
            return KeySection(title: keymap.rawValue, note: "The movement keys, and:", bindings: own)
        }
        return [
            KeySection(title: "Everywhere", bindings: Keymap.everywhere),
            KeySection(title: "Movement", bindings: Keymap.movement),
        ] + screens
    }
}
