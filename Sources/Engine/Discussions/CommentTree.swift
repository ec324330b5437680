import NewsbellModel

/// The comments at hand and how they hang together. No walk is recursive, since threads run very deep.
struct CommentTree: Sendable {
    struct Node {
        let id: Int
        let parent: Int
        let depth: Int
    }

    static let sizeLimit: Int = 20_000

    var comments: [Int: Comment] = [:]
    /// Replies that their parent does not list yet, newest first.
    private var adopted: [Int: [Int]] = [:]

    mutating func adopt(_ id: Int, under parent: Int) {
        adopted[parent, default: []].insert(id, at: 0)
    }

    /// Every id that can be reached, at hand or not, in display order. Each comes once, so a cycle ends.
    func nodes(under root: Int, replies: [Int]) -> [Node] {
        var nodes: [Node] = []
        var visited: Set<Int> = [root]
        var stack = Array(children(of: root, listed: replies, depth: 0).reversed())
        while nodes.count < Self.sizeLimit, let node = stack.popLast() {
            guard visited.insert(node.id).inserted else { continue }
            nodes.append(node)
            let listed = comments[node.id]?.replies ?? []
            stack += children(of: node.id, listed: listed, depth: node.depth + 1).reversed()
        }
        return nodes
    }

    /// Drops removed comments that have nothing below them, and counts what is below the rest.
    static func pruned(_ rows: [CommentRow]) -> [CommentRow] {
        var countsBelow: [Int: Int] = [:]
        var kept: [CommentRow] = []
        // Going backwards meets every reply before its parent.
        for var row in rows.reversed() {
            row.descendants = countsBelow.removeValue(forKey: row.id) ?? 0
            if case .removed = row.content, row.descendants == 0 { continue }
            countsBelow[row.parent, default: 0] += row.descendants + 1
            kept.append(row)
        }
        return kept.reversed()
    }

    private func children(of parent: Int, listed: [Int], depth: Int) -> [Node] {
        let unlisted = adopted[parent]?.filter { !listed.contains($0) } ?? []
        return (unlisted + listed).map { Node(id: $0, parent: parent, depth: depth) }
    }
}
