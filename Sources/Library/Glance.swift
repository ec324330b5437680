import NewsbellEngine
import NewsbellModel

extension StoreContents {
    /// What a first screen or a count needs: the lists, their stories, and only the marks that bear on those. So the time
    /// that it takes does not grow with the store. The next `catchUp` brings the rest.
    func glance(at scope: SQLiteStore.Scope) -> StoredState {
        user.adoptLeftovers()
        guard user.file.path != nil else { return recall(scope) }
        do {
            // This goes first, since upgrading the user's file may fill the cache.
            let marks = try user.file.use { try MarkTables(database: $0).readCurrent() }
            var state = cachedState(scope, marks: marks)
            try user.file.use { database in
                try database.read {
                    let listed = Set(state.stories.map(\.story.id))
                    state.stories += try StoryRows(.kept, in: database).stories(marks.neededStories.subtracting(listed))
                    try MarkTables(database: database).addMarks(of: state.stories.map(\.story), to: &state.marks)
                }
            }
            return state
        } catch let error as DatabaseError where error.isLocked {
            user.note(error)
            return cachedState(scope, marks: Marks())
        } catch {
            return recall(scope)
        }
    }
}
