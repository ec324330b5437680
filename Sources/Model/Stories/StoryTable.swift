/// Stories by id. A copy is cheap to change and to compare.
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

    private var entries: PartedDictionary<StoryID, Entry> = PartedDictionary()

    package init(_ stories: [Story] = []) {
        for story in stories {
            self[story.id] = story
        }
    }

    package var count: Int { entries.count }
    package var all: some Sequence<Story> { entries.values.lazy.map(\.story) }

    package subscript(id: StoryID) -> Story? {
        get { entries[id]?.story }
        set { entries[id] = newValue.map(Entry.init) }
    }
}
