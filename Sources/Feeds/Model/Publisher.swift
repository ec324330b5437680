package struct Publisher: Hashable, Sendable {
    package let id: String
    package let name: String
    package var description: String?
    package var url: String?
    package var category: String?
    package var language: String?
    package var country: String?

    package init(id: String, name: String) {
        self.id = id
        self.name = name
    }
}

extension [Publisher] {
    /// Those of `country` (nil for any) whose name or id holds every word.
    package func matching(_ words: String, country: String?) -> [Publisher] {
        let words = words.lowercased().split(separator: " ")
        return filter { publisher in
            let name = "\(publisher.name) \(publisher.id)".lowercased()
            return (country == nil || publisher.country == country) && words.allSatisfy(name.contains)
        }
    }
}
