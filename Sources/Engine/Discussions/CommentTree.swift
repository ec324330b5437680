import NewsbellModel

/// The loaded comments and their parents. No walk is recursive, since threads run very deep.
struct CommentTree: Sendable {
    struct Node {
        let id: PostID
        let parent: PostID
        let depth: Int
    }

    static let sizeLimit: Int = 20_000

    var comments: [PostID: Comment] = [:]
    /// Replies that their parent does not list yet, newest first.
    private var adopted: [PostID: [PostID]] = [:]

    mutating func adopt(_ id: PostID, under parent: PostID) {
        adopted[parent, default: []].insert(id, at: 0)
    }

    /// Returns every reachable id, loaded or not, in display order. Each id appears once, even in a cycle.
    func nodes(under root: PostID, replies: [PostID]) -> [Node] {
        var nodes: [Node] = []
        var visited: Set<PostID> = [root]
        var stack = Array(children(of: root, listed: replies, depth: 0).reversed())
        while nodes.count < Self.sizeLimit, let node = stack.popLast() {
            guard visited.insert(node.id).inserted else { continue }
            nodes.append(node)
            let listed = comments[node.id]?.replies ?? []
            stack += children(of: node.id, listed: listed, depth: node.depth + 1).reversed()
        }
        return nodes
    }

    /// Drops removed comments that have no replies, and counts the descendants of the rest.
    static func pruned(_ rows: [CommentRow]) -> [CommentRow] {
        var countsBelow: [PostID: Int] = [:]
        var kept: [CommentRow] = []
        // Reverse order visits every reply before its parent.
        for var row in rows.reversed() {
            row.descendants = countsBelow.removeValue(forKey: row.id) ?? 0
            if case .removed = row.content, row.descendants == 0 { continue }
            countsBelow[row.parent, default: 0] += row.descendants + 1
            kept.append(row)
        }
        return kept.reversed()
    }

    private func children(of parent: PostID, listed: [PostID], depth: Int) -> [Node] {
        let unlisted = adopted[parent]?.filter { !listed.contains($0) } ?? []
        return (unlisted + listed).map { Node(id: $0, parent: parent, depth: depth) }
    }
}
