extension Newsroom {
    /// Stories that came with a list. One fetched by itself is the truth, and a search index can lag it.
    mutating func shelve(_ stories: [Story], storing: Bool) {
        for story in stories where shelf.validator(of: story.id) == nil {
            if storing { noteIfNewlyMatching(story) }
            let previous = shelf.stories[story.id]
            shelf.noteFresh(story.id, now: now)
            guard story != previous else { continue }
            shelf.put(story, validator: nil)
            if storing { record(.story(StoredStory(story: story, validator: nil))) }
        }
    }

    mutating func receive(_ result: Fetched<Story>, for id: StoryID) {
        switch result {
        case .found(let story, let validator):
            noteIfNewlyMatching(story)
            shelf.finish(id, failure: nil, now: now)
            record(.story(StoredStory(story: shelf.put(story, validator: validator), validator: validator)))
            if shelf.isHidden(id) { for feed in desks.keys { markSeen([id], in: feed) } }
        case .unchanged: shelf.finish(id, failure: nil, now: now)
        case .missing: shelf.finish(id, failure: .notPublishedYet, now: now)
        case .failed(let failure): shelf.finish(id, failure: failure, now: now)
        }
        if shelf.failure(of: id) != nil {
            for index in pending.indices where pending[index].id == id { pending[index].isLate = true }
        }
        alertIfCommentsGrew(on: id)
    }

    mutating func receiveHints(_ result: Fetched<[Int]>) {
        hints.due = hints.askedAt + HintSchedule.period
        // A feed made from the marks has no poll of its own to bring in other panes'.
        if current.pace == .local { wantsCatchUp = true }
        guard case .found(let items, let validator) = result else { return }
        hints.validator = validator
        shelf.noteChanged(items.lazy.map(StoryID.item))
    }

    /// Lets go of stories that nothing lists any more, once enough have gathered to be worth the walk.
    mutating func tidyShelf() {
        guard shelf.count > shelfLimit else { return }
        shelf.keepOnly(marks.namedIDs.union(desks.values.flatMap(\.list.ids)).union(visible).union(shelf.inFlight))
        shelfLimit = shelf.count + 100
    }
}
