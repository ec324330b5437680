extension Newsroom {
    /// Stories that came with a list. One fetched by itself is the truth, and a search index can lag it.
    mutating func shelve(_ stories: [Story], storing: Bool) {
        for story in stories where shelf.validator(of: story.id) == nil {
            let previous = shelf.stories[story.id]
            shelf.noteFresh(story.id, now: now)
            guard story != previous else { continue }
            shelf.put(story, validator: nil)
            if storing { record(.story(StoredStory(story: story, validator: nil))) }
            if storing, let previous { alertIfNewlyMatching(story, previous: previous) }
        }
    }

    mutating func receive(_ result: Fetched<Story>, for id: StoryID) {
        switch result {
        case .found(let story, let validator):
            let previous = shelf.stories[id]
            shelf.finish(id, failure: nil, now: now)
            record(.story(StoredStory(story: shelf.put(story, validator: validator), validator: validator)))
            if let previous { alertIfNewlyMatching(story, previous: previous) }
            if shelf.isHidden(id) { for feed in desks.keys { markSeen([id], in: feed) } }
        case .unchanged: shelf.finish(id, failure: nil, now: now)
        case .missing:
            shelf.finish(id, failure: .notPublishedYet, now: now)
            // Latecomers show after the rest of their refresh, so they share a second bell, under its negative.
            for index in pending.indices where pending[index].id == id && pending[index].refresh != nil {
                pending[index].refresh = pending[index].refresh.map { -abs($0) }
            }
        case .failed(let failure): shelf.finish(id, failure: failure, now: now)
        }
        alertIfCommentsGrew(on: id)
    }

    mutating func receiveHints(_ result: Fetched<[Int]>) {
        hints.due = hints.askedAt + HintSchedule.period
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
