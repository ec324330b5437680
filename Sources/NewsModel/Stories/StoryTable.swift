/// Stories by id, spread over many small dictionaries.
///
/// Every snapshot holds a copy of the table. With one dictionary, the next change would copy all the stories, and
/// a comparison would visit them all. Here both touch only the part that changed.
package struct StoryTable: Equatable, Sendable {
    /// A dictionary keeps spare room, and never gives any back. So it holds a reference, and not the large story itself.
    private final class Entry: Equatable, Sendable {
        let story: Story

        init(_ story: Story) {
            self.story = story
        }

        static func == (first: Entry, second: Entry) -> Bool {
            first === second || first.story == second.story
        }
    }

    private static let partCount: Int = 128

    private var parts: [[StoryID: Entry]] = Array(repeating: [:], count: partCount)
    package private(set) var count: Int = 0

    package init(_ stories: [Story] = []) {
        for story in stories {
            self[story.id] = story
        }
    }

    package var all: some Sequence<Story> { parts.lazy.flatMap(\.values).map(\.story) }

    package subscript(id: StoryID) -> Story? {
        get { parts[Self.part(of: id)][id]?.story }
        set {
            let part = Self.part(of: id)
            count -= parts[part].count
            parts[part][id] = newValue.map(Entry.init)
            count += parts[part].count
        }
    }

    private static func part(of id: StoryID) -> Int {
        Int(id.hashValue.magnitude % UInt(partCount))
    }
}
