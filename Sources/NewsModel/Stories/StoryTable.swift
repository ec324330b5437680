/// Stories by id, spread over many small dictionaries.
///
/// Every snapshot holds a copy of the table. With one dictionary, the next change would copy all the stories, and
/// a comparison would visit them all. Here both touch only the part that changed.
package struct StoryTable: Equatable, Sendable {
    private static let partCount: Int = 128

    private var parts: [[StoryID: Story]] = Array(repeating: [:], count: partCount)
    package private(set) var count: Int = 0

    package init(_ stories: [Story] = []) {
        for story in stories {
            self[story.id] = story
        }
    }

    package var all: some Sequence<Story> { parts.lazy.flatMap(\.values) }

    package subscript(id: StoryID) -> Story? {
        get { parts[Self.part(of: id)][id] }
        set {
            let part = Self.part(of: id)
            count -= parts[part].count
            parts[part][id] = newValue
            count += parts[part].count
        }
    }

    private static func part(of id: StoryID) -> Int {
        Int(id.hashValue.magnitude % UInt(partCount))
    }
}
