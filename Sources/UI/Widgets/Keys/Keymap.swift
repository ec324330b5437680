import NewsbellText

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

    /// Each once, in the order of the sections.
    package var actions: [Action] { (sections.flatMap(\.bindings) + everywhere).map(\.action).withoutRepeats }

    package func action(for key: Key, in context: KeyContext) -> Action? {
        if case .character = key, context.takesText {
            return bindings(in: context).first { $0.keys.contains(key) }?.action
        }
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
        // A screen's own keys come first, and would hide this one.
        if everywhere.contains(where: { $0.action == action }) {
            for index in sections.indices where !sections[index].bindings.contains(where: { $0.action == action }) {
                sections[index].bindings.remove(key)
            }
        }
    }

    /// Where text is typed, Enter and Esc stay.
    package mutating func unbind(_ key: Key) {
        for index in sections.indices where !sections[index].context.takesText {
            sections[index].bindings.remove(key)
        }
        everywhere.remove(key)
    }

    /// Adds a binding wherever the other action exists.
    package mutating func add(_ binding: Binding, beside other: Action) {
        for index in sections.indices where sections[index].bindings.contains(where: { $0.action == other }) {
            for key in binding.keys {
                sections[index].bindings.remove(key)
            }
            sections[index].bindings.append(binding)
        }
    }
}

extension [Binding] {
    fileprivate mutating func bind(_ key: Key, to action: Action) {
        guard let target = firstIndex(where: { $0.action == action }) else { return }
        remove(key)
        self[target].keys.insert(key, at: 0)
    }

    fileprivate mutating func remove(_ key: Key) {
        for index in indices {
            self[index].keys.removeAll { $0 == key }
        }
    }
}
