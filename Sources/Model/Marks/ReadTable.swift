/// The stories that were read, each with its comment count at the time.
///
/// A year brings tens of thousands. Grouped by service, they take half the memory of one dictionary by id.
package struct ReadTable: Equatable, Sendable {
    /// A service without marks has no entry, so that tables with the same marks are equal.
    private var countsByService: [ServiceID: PartedDictionary<String, Int32>] = [:]

    package init() {}

    package var isEmpty: Bool { countsByService.isEmpty }
    package var count: Int { countsByService.values.map(\.count).reduce(0, +) }

    package var ids: [StoryID] {
        countsByService.flatMap { service, counts in
            counts.keys.map { StoryID(service: service, key: $0) }
        }
    }

    package subscript(id: StoryID) -> Int? {
        get { countsByService[id.service]?[id.key].map(Int.init) }
        set {
            countsByService[id.service, default: PartedDictionary()][id.key] = newValue.map(Int32.init(clamping:))
            if countsByService[id.service]?.isEmpty == true {
                countsByService[id.service] = nil
            }
        }
    }
}
