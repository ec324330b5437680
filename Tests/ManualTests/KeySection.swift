import NewsbellApp
import NewsbellScreens
import NewsbellWidgets

/// The keymap as the manual and the man page show it, with the keys that several screens share said once.
struct KeySection {
    let title: String
    var note: String?
    let rows: [KeyDescription]

    private static let shared: [(title: String, mention: String, bindings: [Binding])] = [
        ("Moving", "moving", .movement), ("A story", "a story", .story),
        ("Going through a list", "going through a list", .triage),
    ]

    static var all: [KeySection] {
        let keymap = Keymap.standard(routes: .installed)
        let usual: [Binding] = [.refresh, .keepTab, .back, .help]
        let screens = keymap.sections.compactMap { section -> KeySection? in
            let said = (shared.flatMap(\.bindings) + usual + [.cancel]).map(\.summary)
            let own = section.bindings.filter { !said.contains($0.summary) }
            let groups = shared.filter { group in
                group.bindings.count { section.bindings.map(\.summary).contains($0.summary) } > 3
            }
            let note =
                groups.isEmpty ? nil : "The keys for \(groups.map(\.mention).joined(separator: ", for ")), and these:"
            return own.isEmpty ? nil : KeySection(title: section.context.title, note: note, rows: own.descriptions)
        }
        return [KeySection(title: "Wherever they apply", rows: (usual + keymap.everywhere).descriptions)]
            + shared.map { KeySection(title: $0.title, rows: $0.bindings.descriptions) } + screens
    }
}
