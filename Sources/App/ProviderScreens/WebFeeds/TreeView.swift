import NewsbellModel
import NewsbellText
import NewsbellWidgets

/// The cursor on the tree of subscriptions, and which of its nodes have rows.
struct TreeView {
    typealias Node = SubscriptionTree.Node

    var tree: SubscriptionTree
    var foldedGroups: Set<String> = []
    var hidesRead: Bool = false
    /// While this is set, only the feeds and groups that match it have rows.
    var soughtText: String?
    /// The selected node keeps its row, even if it has just been marked read.
    private(set) var selectedID: SubscriptionTree.NodeID = .all
    /// Indexes into the tree's nodes.
    private var rows: [Int] = []
    private var cursor: RowCursor = RowCursor()
    private var height: Int = 1

    init(tree: SubscriptionTree) {
        self.tree = tree
    }

    var selected: Node? { rows.indices.contains(cursor.index) ? tree.nodes[rows[cursor.index]] : nil }
    var isEmpty: Bool { rows.isEmpty }

    func lines(size: Size, row: (Node, _ isSelected: Bool) -> Line) -> [Line] {
        cursor.lines(count: rows.count, size: size) { row(tree.nodes[rows[$0]], $1) }
    }

    /// Call this after any change. If the selected node has gone, the row that takes its place is selected.
    mutating func update(height: Int) {
        self.height = height
        rows = soughtText.map(rowsMatching) ?? rowsOfTree
        let row = rows.firstIndex { tree.nodes[$0].id == selectedID } ?? (soughtText == nil ? cursor.index : 0)
        cursor.select(row, count: rows.count, height: height)
        selectedID = selected?.id ?? selectedID
    }

    mutating func select(_ id: SubscriptionTree.NodeID) {
        selectedID = id
    }

    /// Returns whether the action was a movement.
    mutating func move(_ action: Action) -> Bool {
        defer { selectedID = selected?.id ?? selectedID }
        return cursor.handle(action, count: rows.count, height: height)
    }

    /// Returns true if the clicked row was selected already.
    mutating func click(line: Int) -> Bool {
        defer { selectedID = selected?.id ?? selectedID }
        return cursor.click(line: line, count: rows.count, height: height)
    }

    /// The first matching feed after the cursor, going round at the end. The feed may be in a folded group.
    func nextFeed(where matches: (Node) -> Bool) -> Node? {
        let start = rows.indices.contains(cursor.index) ? rows[cursor.index] + 1 : 0
        return (tree.nodes[start...] + tree.nodes[..<start]).first { $0.summary != nil && matches($0) }
    }

    private var rowsOfTree: [Int] {
        let selected = tree.nodes.firstIndex { $0.id == selectedID }
        let selectedGroup = selected.flatMap { tree.nodes[$0].group }
        return tree.nodes.indices.filter { index in
            let node = tree.nodes[index]
            let passes = node.unreadCount > 0 || !hidesRead
            guard node.summary != nil else { return passes || node.group == nil || node.group == selectedGroup }
            return index == selected || (passes && node.group.map(foldedGroups.contains) != true)
        }
    }

    /// A match in a title comes before one in an address.
    private func rowsMatching(_ text: String) -> [Int] {
        let wanted = SearchText(text)
        let byTitle = tree.nodes.indices.filter { wanted.occurs(in: tree.nodes[$0].title) }
        let byAddress = tree.nodes.indices.filter { wanted.occurs(in: tree.nodes[$0].summary?.subscription.name ?? "") }
        return (byTitle + byAddress).withoutRepeats
    }
}
