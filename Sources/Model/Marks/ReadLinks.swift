import NewsbellPlatform
import NewsbellText

// A link that was read under one story is read under all. So a story that is read marks its link too, by an id that
// is made of the address. Hiding an entry does the same.

extension StoryID {
    private static let linkService: ServiceID = ServiceID("link")

    package init?(link url: String) {
        guard let address = WebAddress(url) else { return nil }
        self.init(service: Self.linkService, key: StableHash(of: address.identity).text)
    }

    package var isLink: Bool { service == Self.linkService }
}

extension Story {
    /// Nil where the link does not stand for this story alone.
    package var linkID: StoryID? {
        isComment || sharesLink ? nil : url.flatMap(StoryID.init(link:))
    }

    package func readMarks(at time: Timestamp) -> [MarkChange] {
        [.read(id, comments: comments ?? 0, at: time)]
            + [linkID].compactMap { $0.map { .read($0, comments: 0, at: time) } }
    }

    /// The ids by which it is hidden. An entry is only its link, but a story that has a discussion is more than that.
    package var hidingIDs: [StoryID] {
        guard discussion == nil, let linkID else { return [id] }
        return [id, linkID]
    }

    package func isHidden(by marks: Set<StoryID>) -> Bool {
        !marks.isEmpty && hidingIDs.contains(where: marks.contains)
    }

    package var unreadMarks: [MarkChange] { [id, linkID].compactMap { $0.map(MarkChange.unread) } }
}

extension Marks {
    package func isRead(_ story: Story) -> Bool {
        guard !read.isEmpty else { return false }
        return read[story.id] != nil || story.linkID.flatMap { read[$0] } != nil
    }
}
