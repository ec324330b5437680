/// The search service's part of `FakeServices`.
struct FakeSearch {
    let items: [Int: FakeServices.Fields]

    func answer(_ query: [String: String], byDate: Bool) -> [String: Any] {
        var found = items.keys.sorted(by: >).filter { matches($0, query) }
        if !byDate {
            found.sort { number("score", of: $0) > number("score", of: $1) }
        }
        let size = Int(query["hitsPerPage"] ?? "") ?? 20
        let page = found.dropFirst(size * (Int(query["page"] ?? "") ?? 0)).prefix(size)
        return ["nbPages": (found.count + size - 1) / size, "hits": page.map(hit)]
    }

    private func text(_ field: String, of id: Int) -> String { items[id]?[field] as? String ?? "" }
    private func number(_ field: String, of id: Int) -> Int { items[id]?[field] as? Int ?? 0 }

    private func matches(_ id: Int, _ query: [String: String]) -> Bool {
        let tags = query["tags"] ?? text("type", of: id)
        let filters = query["numericFilters"] ?? ""
        let author = tags.firstMatch(of: /author_(\w+)/).map { String($0.1) }
        let start = filters.firstMatch(of: /created_at_i>(\d+)/).flatMap { Int($0.1) }
        let parents = filters.matches(of: /parent_id=(\d+)/).compactMap { Int($0.1) }
        let searched = ["title", "text", "url"].map { text($0, of: id) }.joined(separator: " ")
        return tags.contains(text("type", of: id)) && (author == nil || author == text("by", of: id))
            && number("time", of: id) > start ?? -1 && (parents.isEmpty || parents.contains(number("parent", of: id)))
            && (query["query"] ?? "").split(separator: " ").allSatisfy(searched.contains)
    }

    private func hit(_ id: Int) -> [String: Any] {
        let common: [String: Any] = [
            "objectID": String(id), "author": text("by", of: id), "created_at_i": number("time", of: id),
        ]
        guard text("type", of: id) == "comment" else {
            return common.merging([
                "title": text("title", of: id), "url": text("url", of: id), "points": number("score", of: id),
                "num_comments": number("descendants", of: id),
            ]) { $1 }
        }
        let story = sequence(first: id) { items[$0]?["parent"] as? Int }.suffix(1)[0]
        return common.merging([
            "comment_text": text("text", of: id), "parent_id": number("parent", of: id), "story_id": story,
            "story_title": text("title", of: story),
        ]) { $1 }
    }
}
