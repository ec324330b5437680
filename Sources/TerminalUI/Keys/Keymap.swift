import Text

/// A screen, or a state of one, that has keys of its own.
package struct KeyContext: Hashable, Sendable {
    package let title: String
    /// Letters are typed here, so none can be bound.
    package let takesText: Bool

    package init(_ title: String, takesText: Bool = false) {
        self.title = title
        self.takesText = takesText
    }
}

/// Which key does what, and where. Dispatch, the footer, the help and every message read it.
package struct Keymap: Equatable, Sendable {
    package struct Section: Equatable, Sendable {
        package let context: KeyContext
        package var bindings: [Binding]

        package init(_ context: KeyContext, _ bindings: [Binding]) {
            self.context = context
            self.bindings = bindings
        }
    }

    package private(set) var sections: [Section]
    /// These hold in every context.
    package private(set) var everywhere: [Binding]

    package init(sections: [Section] = [], everywhere: [Binding] = []) {
        self.sections = sections
        self.everywhere = everywhere
    }

    package func bindings(in context: KeyContext) -> [Binding] {
        sections.first { $0.context == context }?.bindings ?? []
    }

    package func action(for key: Key, in context: KeyContext) -> Action? {
        let own = bindings(in: context).first { $0.keys.contains(key) }
        return (own ?? everywhere.first { $0.keys.contains(key) })?.action
    }

    /// The message with its keys named as they are in this context, or else as they are in the first that has them.
    package func text(of message: Message, in context: KeyContext? = nil) -> String {
        message.text { action in
            let own = context.map(bindings) ?? []
            let candidates = own + everywhere + sections.flatMap(\.bindings)
            let key = candidates.lazy.filter { $0.action == action }.compactMap(\.keys.first).first
            return key?.name ?? "(no key for \(action.name))"
        }
    }

    /// Makes the key the first for its action wherever that action exists, and takes it from other actions there.
    package mutating func bind(_ key: Key, to action: Action) {
        for index in sections.indices {
            if case .character = key, sections[index].context.takesText { continue }
            sections[index].bindings.bind(key, to: action)
        }
        everywhere.bind(key, to: action)
    }
}

extension [Binding] {
    fileprivate mutating func bind(_ key: Key, to action: Action) {
        guard let target = firstIndex(where: { $0.action == action }) else { return }
        for index in indices {
            self[index].keys.removeAll { $0 == key }
        }
        self[target].keys.insert(key, at: 0)
    }
}
