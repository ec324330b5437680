extension Sequence where Element: Hashable {
    /// The elements in order, without duplicates.
    @inlinable package var withoutRepeats: [Element] {
        var seen: Set<Element> = []
        return filter { seen.insert($0).inserted }
    }
}

extension Array where Element: Equatable {
    /// The element `steps` places after `element`, wrapping around at either end.
    package func element(_ steps: Int, after element: Element) -> Element {
        guard let index = firstIndex(of: element) else { return first ?? element }
        return self[(index + steps + count) % count]
    }
}

extension CaseIterable where Self: Equatable {
    /// The next case, wrapping around after the last.
    package var following: Self {
        Array(Self.allCases).element(1, after: self)
    }

    package mutating func advance() {
        self = following
    }
}
