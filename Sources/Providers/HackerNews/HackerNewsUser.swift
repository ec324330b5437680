import NewsbellHTTP

/// A profile, with its text exactly as the service sent it.
package struct HackerNewsUser: Sendable {
    /// A profile can list 100,000 items, and nobody scrolls that far.
    private static let keptItems: Int = 1000

    package let karma: Int?
    package let created: Int?
    package let about: String?
    /// The latest stories and comments, newest first.
    package let items: [Int]
    package let itemCount: Int

    init(_ fields: LenientObject) {
        karma = fields.number("karma")
        created = fields.number("created")
        about = fields.text("about")
        let submitted = fields.numbers("submitted") ?? []
        items = Array(submitted.prefix(Self.keptItems))
        itemCount = submitted.count
    }

    /// Whether the name is a valid user name, and so is safe to put into an address.
    package static func isPossibleName(_ name: String) -> Bool {
        !name.isEmpty && name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "_" || $0 == "-") }
    }
}
