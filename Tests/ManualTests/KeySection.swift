import InstalledServices
import Screens
import TerminalUI

/// The keymap as the manual and the man page show it, with the keys that most screens share said once.
struct KeySection {
    let title: String
    var note: String?
    let rows: [KeyDescription]

    static var all: [KeySection] {
        let keymap = Keymap.standard(routes: .installed)
        let movement = [Binding].movement.map(\.keys)
        let screens = keymap.sections.map { section in
            let own = section.bindings.filter { !movement.contains($0.keys) }
            guard section.bindings.count - own.count == movement.count else {
                return KeySection(title: section.context.title, rows: section.bindings.descriptions)
            }
            return KeySection(title: section.context.title, note: "The movement keys, and:", rows: own.descriptions)
        }
        return [
            KeySection(title: "Everywhere", rows: keymap.everywhere.descriptions),
            KeySection(title: "Movement", rows: [Binding].movement.descriptions),
        ] + screens
    }
}
