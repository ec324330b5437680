import NewsbellText

/// One list of stories: a kind of feed and its argument, such as `search:swift`.
package struct Feed: Hashable, Sendable {
    /// The length of the part of a ranked feed that counts for arrivals, alerts and the recap.
    package static let frontPageLength: Int = 30

    package let kind: FeedKind
    /// The text after the colon in the feed's name.
    package let argument: String?
    /// Set for a search that is made as the user types.
    package let refinement: SearchRefinement?
    /// The name as the user writes it, with any secret masked. Marks and lists are stored under this name.
    package let name: String

    package init(_ kind: FeedKind, argument: String? = nil, refinement: SearchRefinement? = nil) {
        self.kind = kind
        self.argument = argument
        self.refinement = refinement
        name = argument.map { "\(kind.name):\($0)".maskingSecrets } ?? kind.name
    }

    /// The name with its secrets, for the settings file.
    package var unmaskedName: String { argument.map { kind.name + ":" + $0 } ?? name }

    /// The name for a tab, which has no room for a whole address.
    package var shortName: String { argument == nil ? name : WebAddress(name)?.site ?? name }

    package var order: FeedKind.Order { argument.flatMap { kind.argument?.order?($0) } ?? kind.order }
    package var summary: String { kind.argument?.summary?(argument) ?? kind.summary }
    package var isRanked: Bool { order == .ranked }
    /// Whether the feed comes from the library alone, with no service to poll.
    package var isLocal: Bool { kind.pace == .local }

    package func has(_ trait: FeedKind.Trait) -> Bool {
        kind.traits.contains(trait)
    }

    /// Whether a rule's `feed:` term means this feed. The name of a kind stands for all feeds of that kind.
    package func isMeant(by word: String) -> Bool {
        kind.isCalled(word) || name.lowercased() == word || unmaskedName.lowercased() == word
    }

    package static func == (left: Feed, right: Feed) -> Bool {
        left.name == right.name && left.refinement == right.refinement
    }

    package func hash(into hasher: inout Hasher) {
        hasher.combine(name)
    }
}
