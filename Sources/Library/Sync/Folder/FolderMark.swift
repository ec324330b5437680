import NewsbellModel
import NewsbellText

/// One mark of one story, as the sync folder carries it. `sync.md` gives the format.
///
/// Each machine has a counter, which is odd while that machine's setting of the mark stands. Clearing the mark makes
/// every odd counter that is known even. A setting that the clearing machine had not seen therefore survives.
package struct FolderMark: Codable, Equatable, Sendable {
    private static let highestClock: Int = 1 << 40
    private static let mostMachines: Int = 1000

    /// See `FolderKey`.
    let name: String
    let mark: SyncedMark
    var link: String?
    var clocks: [String: Int] = [:]
    /// Set if a sync server carried the last change too. Machines that sync with that account leave the mark to it.
    var account: String?
    /// Nil unless the mark is a save that stands, and has no secret.
    var save: SaveRecord?

    /// False for values that no newsbell writes.
    package var isWellFormed: Bool {
        let hashes = [name, link, account].compactMap { $0 } + clocks.keys
        return clocks.count <= Self.mostMachines && clocks.values.allSatisfy((0..<Self.highestClock).contains)
            && hashes.allSatisfy { $0.utf8.count <= 32 && $0.utf8.allSatisfy("0123456789abcdef.".utf8.contains) }
    }

    var isSet: Bool { clocks.values.contains { !$0.isMultiple(of: 2) } }

    mutating func set(by machine: String) {
        clocks[machine] = (clocks[machine, default: 0] + 1) | 1
    }

    mutating func clear() {
        clocks = clocks.mapValues { $0 + $0 % 2 }
        save = nil
    }

    func hasChanges(beyond known: FolderMark?) -> Bool {
        clocks.contains { machine, clock in clock > known?.clocks[machine] ?? 0 }
    }

    func merging(_ known: FolderMark?) -> FolderMark {
        var merged = self
        merged.clocks.merge(known?.clocks ?? [:], uniquingKeysWith: max)
        merged.link = link ?? known?.link
        // The server has carried the result only if it has carried all that went into it.
        merged.account = known?.hasChanges(beyond: self) != true || known?.account == account ? account : nil
        merged.save = merged.isSet ? save ?? known?.save : nil
        return merged
    }
}

/// What a machine needs to show a save of a story that it has never had.
struct SaveRecord: JSONRecord, Equatable, Sendable {
    private let id: String
    private let title: String
    private let url: String?
    private let author: String?
    private let publisher: String?
    private let time: Int?
    private let discussion: String?
    private let comment: String?
    private let discussionURL: String?
    let savedAt: Int

    /// Nil if the story has a secret in any address.
    init?(_ story: Story, savedAt: Int) {
        guard ![story.id.key, story.url, story.discussionURL].contains(where: { $0?.hasSecret == true }) else {
            return nil
        }
        id = story.id.qualifiedName
        title = story.title
        url = story.url
        author = story.author
        publisher = story.publisher
        time = story.time
        discussion = story.discussion?.id.qualifiedName
        comment = story.discussion?.comment?.description
        discussionURL = story.discussionURL
        self.savedAt = savedAt
    }

    /// Any program can write to the folder, so its text is cleaned like a service's.
    var story: Story? {
        func line(_ text: String?) -> String? { text?.cleanedLine.limited(to: Story.longestTitle).nonEmpty }
        func address(_ text: String?) -> String? { text.flatMap(WebAddress.init)?.text }
        guard id == id.cleanedLine, let id = StoryID(qualifiedName: id) else { return nil }
        var story = Story(id: id, title: line(title) ?? "(untitled)")
        story.url = address(url)
        story.author = line(author)
        story.publisher = line(publisher)
        story.time = time.map { min(max(0, $0), Int(Int32.max) * 4) }
        if let discussion = line(discussion).flatMap(StoryID.init(qualifiedName:)), let url = address(discussionURL) {
            story.discussion = DiscussionLink(id: discussion, comment: line(comment).map(PostID.init), url: url)
        } else {
            story.commentsURL = address(discussionURL)
        }
        return story
    }
}
