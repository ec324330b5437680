import NewsbellModel
import NewsbellText
import NewsbellWidgets

extension Action {
    private static let commandPrefix: String = "run "

    /// The action of a key that runs one of the user's commands.
    init(command: String) {
        self.init(Self.commandPrefix + command)
    }

    package var command: String? {
        name.hasPrefix(Self.commandPrefix) ? String(name.dropFirst(Self.commandPrefix.count)) : nil
    }
}

extension Setting {
    static func bind(_ keymap: Keymap) -> Setting {
        let actions = keymap.actions.map(\.name)
        return Setting(
            name: "bind", placeholder: "BINDING", summary: "KEY ACTION, KEY none, or KEY run COMMAND; repeatable",
            example: "e open",
            laterWords: actions + ["none", "run"], clearValues: { $0.values.keymap = keymap },
            read: { value, draft throws(UsageError) in
                let words = value.split(separator: " ", maxSplits: 2).map(String.init)
                guard words.count == 2 || words.dropFirst().first == "run", words.last != "run" else {
                    throw UsageError(expected: "KEY ACTION, KEY none, or KEY run COMMAND", found: value)
                }
                let key = try Key(typed: words[0])
                switch words[1].lowercased() {
                case "none":
                    draft.values.keymap.unbind(key)
                case "run":
                    let binding = Binding([key], Action(command: words[2]), "Run " + words[2].limited(to: 40))
                    draft.values.keymap.add(binding, beside: [.save, .selectDown])
                case let name where actions.contains(name):
                    draft.values.keymap.bind(key, to: Action(name))
                case let name:
                    let advice =
                        actions.nearest(to: name).map { "did you mean \($0)?" } ?? "`newsbell config` lists them"
                    throw UsageError("there is no action \"\(name.limited(to: 24))\"; \(advice)")
                }
                return []
            })
    }
}

extension Keymap {
    /// A warning for each action that leaves a screen or the reader and no longer has a key.
    var warnings: [String] {
        let stranded = sections.filter { section in
            let waysOut = section.bindings.filter { $0.action == .back || $0.action == .quit }
            return !waysOut.isEmpty && waysOut.allSatisfy(\.keys.isEmpty)
        }
        return [Action.quit, .back].compactMap { action in
            guard let section = stranded.first(where: { $0.bindings.contains { $0.action == action } }) else {
                return nil
            }
            let screen = section.context.title.lowercased()
            return
                "bind: no key is left to leave \(screen), so only Ctrl-C does; add a line such as bind = Q \(action.name)"
        }
    }
}

extension Key {
    private static let named: [String: Key] = [
        "enter": .enter, "return": .enter, "esc": .escape, "escape": .escape, "tab": .tab, "shift-tab": .backTab,
        "space": " ",
        "backspace": .backspace, "delete": .delete, "up": .up, "down": .down, "left": .left, "right": .right,
        "pgup": .pageUp, "pageup": .pageUp, "pgdn": .pageDown, "pagedown": .pageDown, "home": .home, "end": .end,
        "hash": "#",
        // A terminal sends the same bytes for these control keys as for the named keys.
        "ctrl-i": .tab, "ctrl-m": .enter, "ctrl-j": .enter, "ctrl-h": .backspace,
    ]
    private static let takenByTerminal: [String] = ["ctrl-c", "ctrl-z", "ctrl-s", "ctrl-q"]
    /// Alt with one of these characters cannot be told from the start of an escape sequence.
    private static let sequenceStarts: String = "[]OPX_^()%#"

    fileprivate init(typed: String) throws(UsageError) {
        let lowercased = typed.lowercased().replacing("+", with: "-", maxReplacements: typed.count > 1 ? 1 : 0)
        let scalars = typed.unicodeScalars
        guard let last = scalars.last, !Self.takenByTerminal.contains(lowercased) else {
            throw UsageError("\(typed) belongs to the terminal, and cannot be bound")
        }
        if scalars.count == 1 {
            self = .character(last)
        } else if let key = Self.named[lowercased] {
            self = key
        } else if lowercased.dropLast() == "ctrl-", let letter = lowercased.unicodeScalars.last,
            ("a"..."z").contains(letter)
        {
            self = .control(letter)
        } else if lowercased.dropLast() == "alt-", last.isASCII {
            guard !Self.sequenceStarts.unicodeScalars.contains(last) else {
                throw UsageError("\(typed) cannot be told from the start of another key")
            }
            self = .alt(last)
        } else if lowercased.hasPrefix("f"), let number = Int(lowercased.dropFirst()), (1...12).contains(number) {
            self = .function(number)
        } else {
            throw UsageError(expected: "a key such as e, E, ctrl-n, alt-j, f5, enter or space", found: typed)
        }
    }
}
