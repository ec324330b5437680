import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// Owns one discussion's comments: which belong to it, which to fetch, and the rows that they make.
struct ThreadLoader: Sendable {
    /// How long one slow comment may delay showing the comments below it.
    private static let slowAfter: Seconds = 2

    /// A thread that is loading is laid out about this many times.
    private static let layoutsPerLoad: Int = 64

    private let root: PostID
    private var tree: CommentTree = CommentTree()
    private var queue: CommentQueue = CommentQueue()
    /// Every id in the thread at the last layout.
    private(set) var members: Set<PostID> = []
    /// Items that are being fetched because they may turn out to be replies here.
    private var candidates: Set<PostID> = []
    private var answersSinceLayout: Int = 0
    /// True if any response since the last layout was to a first attempt rather than a retry.
    private var hasFirstAnswersToShow: Bool = false

    init(root: PostID, stored: [Comment]) {
        self.root = root
        for comment in stored {
            tree.comments[comment.id] = comment
        }
        queue.skip(stored.map(\.id))
    }

    var comments: [PostID: Comment] { tree.comments }
    var isIdle: Bool { queue.isIdle }
    var hasOutage: Bool { queue.hasOutage }

    /// A layout walks the whole thread, so a large thread is laid out only after a batch of responses.
    var isLayoutDue: Bool {
        let hasJustFinished = queue.isIdle && hasFirstAnswersToShow
        return answersSinceLayout > members.count / Self.layoutsPerLoad || queue.inFlight.isEmpty || hasJustFinished
    }

    mutating func fetchAgain(_ ids: [PostID]) {
        queue.wantAgain(ids)
    }

    mutating func fetchFirst(_ ids: [PostID]) {
        queue.wantFirst(ids)
    }

    mutating func examine(_ ids: [PostID]) {
        let unknown = ids.filter { !members.contains($0) && $0 != root }
        candidates.formUnion(unknown)
        queue.want(unknown)
    }

    mutating func hurryRetries() {
        queue.hurryRetries()
    }

    /// Takes a whole thread. Returns true if the loaded comments have changed.
    mutating func replaceAll(with comments: [Comment]) -> Bool {
        let previous = tree.comments
        self = ThreadLoader(root: root, stored: comments)
        return tree.comments != previous
    }

    /// Returns true if the loaded comments have changed.
    mutating func receive(_ result: Fetched<Comment>, for id: PostID, now: Instant) -> Bool {
        answersSinceLayout += 1
        hasFirstAnswersToShow = hasFirstAnswersToShow || queue.failure(of: id) == nil
        let isCandidate = candidates.remove(id) != nil && !members.contains(id)
        if isCandidate {
            guard case .found(let comment, _) = result, let parent = comment.parent, holds(parent) else {
                queue.forget(id)
                return false
            }
            tree.adopt(id, under: parent)
        }
        queue.finish(id, failure: result.failure, now: now)
        guard case .found(var comment, let validator) = result else { return false }
        comment.validator = validator
        let previous = tree.comments.updateValue(comment, forKey: id)
        if tree.comments.count < CommentTree.sizeLimit {
            queue.want(comment.replies)
        }
        return previous != comment
    }

    /// - Parameters:
    ///   - snapshot: Receives the rows and the poll's options.
    ///   - stopsAtFirstGap: Ends the rows at the first pending comment, so that text stays still during the load.
    ///   - now: The current time.
    mutating func layOut(into snapshot: inout DiscussionSnapshot, stopsAtFirstGap: Bool, now: Instant) {
        answersSinceLayout = 0
        hasFirstAnswersToShow = false
        guard let story = snapshot.story else { return }
        let nodes = tree.nodes(under: root, replies: story.replies)
        members = Set(nodes.lazy.map(\.id))
        queue.reorder(story.pollOptions + nodes.map(\.id))

        var rows: [CommentRow] = []
        for node in nodes {
            if let content = content(of: node.id, now: now) {
                rows.append(CommentRow(id: node.id, parent: node.parent, depth: node.depth, content: content))
            } else if stopsAtFirstGap {
                break
            }
        }
        snapshot.rows = CommentTree.pruned(rows)
        snapshot.isCutShort = nodes.count >= CommentTree.sizeLimit
        let options = story.pollOptions.map { tree.comments[$0] ?? Comment(id: $0) }
        snapshot.pollOptions = options.filter { $0.removal == nil }
    }

    /// Returns the comments to fetch now.
    mutating func startFetches(_ deadlines: inout Deadlines) -> [PostID] {
        queue.planRetries(&deadlines)
        var ids: [PostID] = []
        while let id = queue.startNext(now: deadlines.now) {
            ids.append(id)
        }
        for start in queue.inFlight.values {
            deadlines.wake(at: start + Self.slowAfter)
        }
        return ids
    }

    private func holds(_ id: PostID) -> Bool {
        id == root || members.contains(id) || tree.comments[id] != nil
    }

    /// Nil for a comment that gets no row yet.
    private func content(of id: PostID, now: Instant) -> CommentRow.Content? {
        if let comment = tree.comments[id] {
            return comment.removal.map(CommentRow.Content.removed) ?? .comment(comment)
        }
        if let failure = queue.failure(of: id) {
            return .failed(failure)
        }
        guard let start = queue.inFlight[id], now >= start + Self.slowAfter else { return nil }
        return .loading
    }
}
