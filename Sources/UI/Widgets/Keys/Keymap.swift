import NewsbellText

/// A screen, or a mode of a screen, that has its own key bindings.
package struct KeyContext: Hashable, Sendable {
    package let title: String
    /// True if the context has a text field, so that character keys cannot be bound.
    package let takesText: Bool

    package init(_ title: String, takesText: Bool = false) {
        self.title = title
        self.takesText = takesText
    }
}

/// The key bindings of every context. Dispatch, the footer, the help and messages all take their keys from here.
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
    /// Global bindings, which apply in every context.
    package private(set) var everywhere: [Binding]

    package init(sections: [Section] = [], everywhere: [Binding] = []) {
        self.sections = sections
        self.everywhere = everywhere
    }

    package func bindings(in context: KeyContext) -> [Binding] {
        sections.first { $0.context == context }?.bindings ?? []
    }

    /// All actions without duplicates, in the order of the sections.
    package var actions: [Action] { (sections.flatMap(\.bindings) + everywhere).map(\.action).withoutRepeats }

    package func action(for key: Key, in context: KeyContext) -> Action? {
        if case .character = key, context.takesText {
            return bindings(in: context).first { $0.keys.contains(key) }?.action
        }
        let own = bindings(in: context).first { $0.keys.contains(key) }
        return (own ?? everywhere.first { $0.keys.contains(key) })?.action
    }

    /// Renders the message with key names. Each key is looked up in `context`, then globally, then in any context.
    package func text(of message: Message, in context: KeyContext? = nil) -> String {
        message.text { action in
            let own = context.map(bindings) ?? []
            let candidates = own + everywhere + sections.flatMap(\.bindings)
            let key = candidates.lazy.filter { $0.action == action }.compactMap(\.keys.first).first
            return key?.name ?? "(no key for \(action.name))"
        }
    }

    /// Makes `key` the action's primary key in every context that has the action, replacing the key's binding there.
    package mutating func bind(_ key: Key, to action: Action) {
        for index in sections.indices {
            if case .character = key, sections[index].context.takesText { continue }
            sections[index].bindings.bind(key, to: action)
        }
        everywhere.bind(key, to: action)
        // A context's bindings take priority, and would shadow the global binding. A text field keeps its own keys.
        if everywhere.contains(where: { $0.action == action }) {
            for index in sections.indices
            where !sections[index].context.takesText
                && !sections[index].bindings.contains(where: { $0.action == action })
            {
                sections[index].bindings.remove(key)
            }
        }
    }

    /// Skips contexts with a text field, so that Enter and Esc keep working there.
    package mutating func unbind(_ key: Key) {
        for index in sections.indices where !sections[index].context.takesText {
            sections[index].bindings.remove(key)
        }
        everywhere.remove(key)
    }

    /// Adds the binding to every context that has one of the `others`.
    package mutating func add(_ binding: Binding, beside others: [Action]) {
        for index in sections.indices where sections[index].bindings.contains(where: { others.contains($0.action) }) {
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
