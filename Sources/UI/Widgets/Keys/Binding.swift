import NewsbellText

/// The keys of one action, with the action's text for the help and the footer.
package struct Binding: Equatable, Sendable {
    /// The footer shows the first key and then the label.
    package struct Hint: Equatable, Sendable, ExpressibleByStringLiteral {
        let label: String
        /// An opposite action whose key shares the hint, as in `←→ feeds`.
        let partner: Action?
        let rank: KeyHint.Rank

        package init(stringLiteral label: String) {
            self.init(label)
        }

        package init(_ label: String, _ rank: KeyHint.Rank = .usual, sharedWith partner: Action? = nil) {
            self.label = label
            self.rank = rank
            self.partner = partner
        }
    }

    package var keys: [Key]
    package let action: Action
    package let summary: String
    let hint: Hint?
    /// The heading under which the help lists this binding. Nil means the last group, "Other keys".
    package var group: String?

    package init(_ keys: [Key], _ action: Action, _ summary: String, hint: Hint? = nil) {
        self.keys = keys
        self.action = action
        self.summary = summary
        self.hint = hint
    }
}

/// A row of the help.
package struct KeyDescription: Equatable, Sendable {
    package var keyNames: [String]
    package let summary: String
}

/// A key and what it does, for the footer.
package struct KeyHint: Equatable, Sendable {
    /// When the hints do not all fit, the lowest ranks are dropped first.
    package enum Rank: Comparable, Sendable {
        case extra, usual, main
        /// The hints for leaving the screen and for help.
        case essential
        /// The hints that teach a newcomer to get around.
        case always
    }

    package let keyName: String
    package let label: String
    let rank: Rank
}

extension [Binding] {
    package func grouped(as group: String) -> [Binding] {
        map { binding in
            var binding = binding
            binding.group = group
            return binding
        }
    }

    package var hints: [KeyHint] {
        compactMap { binding in
            guard let hint = binding.hint, let key = binding.keys.first else { return nil }
            let partnerKey = first { $0.action == hint.partner }?.keys.first
            return KeyHint(keyName: key.name + (partnerKey?.name ?? ""), label: hint.label, rank: hint.rank)
        }
    }

    /// The rows of the help. Adjacent bindings with the same summary share a row.
    package var descriptions: [KeyDescription] {
        var rows: [KeyDescription] = []
        for binding in self where !binding.keys.isEmpty {
            if rows.last?.summary == binding.summary {
                rows[rows.count - 1].keyNames += binding.keys.map(\.name)
            } else {
                rows.append(KeyDescription(keyNames: binding.keys.map(\.name), summary: binding.summary))
            }
        }
        let digits = (1...9).map(String.init)
        for index in rows.indices where rows[index].keyNames == digits {
            rows[index].keyNames = ["1-9"]
        }
        return rows
    }
}
