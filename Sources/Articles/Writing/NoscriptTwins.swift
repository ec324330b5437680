import NewsbellMarkup

extension Element {
    /// Removes each lazily loaded picture that has a twin in a `noscript` beside it. The twin has the true address.
    func removeLazyTwins(base: String) {
        var twins: Set<ObjectIdentifier> = []
        for parent in [self] + descendants(where: { $0.child("noscript") != nil }) {
            let siblings = parent.children
            for (index, sibling) in siblings.enumerated() where sibling.name == "noscript" {
                guard let plain = sibling.onlyImage, Picture(plain, base: base) != nil else { continue }
                let neighbours = siblings[..<index].suffix(1) + siblings[index...].dropFirst().prefix(1)
                let images = neighbours.filter { $0.name != "noscript" }.compactMap(\.onlyImage)
                if let twin = images.first(where: { !twins.contains(ObjectIdentifier($0)) && $0.standsIn(for: plain) })
                {
                    twins.insert(ObjectIdentifier(twin))
                }
            }
        }
        guard !twins.isEmpty else { return }
        removeDescendants { element in
            let image = element.name == "picture" ? element.child("img") : element
            return image.map { twins.contains(ObjectIdentifier($0)) } == true
        }
    }

    /// This `img`, or the one that this element merely wraps.
    private var onlyImage: Element? {
        let wrapped = sequence(first: self) { element in
            let parts = element.children.filter { $0.name != "source" }
            return parts.count == 1 ? parts.first : nil
        }
        return wrapped.prefix(4).first { $0.name == "img" }
    }

    private func standsIn(for plain: Element) -> Bool {
        let descriptions = [self["alt"], plain["alt"]].compactMap { $0 }.filter { !$0.isEmpty }
        if descriptions.count == 2 { return descriptions[0] == descriptions[1] }
        let hasNoFile = self["src"]?.hasPrefix("data:") ?? true
        return hasNoFile || Picture.isLazy(self) || labelWords.contains { $0.hasPrefix("lazy") }
    }
}
