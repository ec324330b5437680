/// The comments at hand and how they hang together. Every walk is iterative, since threads run very deep.
struct CommentTree: Sendable {
    struct Node {
        let id: Int
        let parent: Int
        let depth: Int
    }

    static let sizeLimit: Int = 20_000

    var comments: [Int: Comment] = [:]
    /// Replies that their parent does not list yet.
    private var adopted: [Int: [Int]] = [:]

    mutating func adopt(_ id: Int, under parent: Int) {
        adopted[parent, default: []].insert(id, at: 0)
    }

    /// Every id that can be reached, at hand or not, in display order. Each comes once, so a cycle ends.
    func nodes(under story: Story, id root: Int) -> [Node] {
        var nodes: [Node] = []
        var visited: Set<Int> = [root]
        var stack = children(of: root, listed: story.replies, depth: 0)
        while nodes.count < Self.sizeLimit, let node = stack.popLast() {
            guard visited.insert(node.id).inserted else { continue }
            nodes.append(node)
            stack += children(of: node.id, listed: comments[node.id]?.replies ?? [], depth: node.depth + 1)
        }
        return nodes
    }

    /// Drops removed comments that have nothing below them, and counts what is below the rest.
    static func pruned(_ rows: [CommentRow]) -> [CommentRow] {
        var below: [Int: Int] = [:]
        var kept: [CommentRow] = []
        for var row in rows.reversed() {
            row.descendants = below.removeValue(forKey: row.id) ?? 0
            if case .removed = row.content, row.descendants == 0 { continue }
            below[row.parent, default: 0] += row.descendants + 1
            kept.append(row)
        }
        return kept.reversed()
    }

    /// Last first, for the stack.
    private func children(of parent: Int, listed: [Int], depth: Int) -> [Node] {
        let unlisted = adopted[parent]?.filter { !listed.contains($0) } ?? []
        return (unlisted + listed).reversed().map { Node(id: $0, parent: parent, depth: depth) }
    }
}
