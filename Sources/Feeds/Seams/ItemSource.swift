/// Gives single stories and comments by number. A validator from an earlier answer makes a request conditional.
package protocol ItemSource: Sendable {
    func story(_ id: Int, validator: String?) async -> Fetched<Story>
    func comment(_ id: Int, validator: String?) async -> Fetched<Comment>

    /// The items that changed lately. Only a hint: it can miss some.
    func changedItems(validator: String?) async -> Fetched<[Int]>
}

package enum Fetched<Value: Sendable>: Sendable {
    case found(Value, validator: String?)
    case unchanged
    case missing
    case failed(Failure)
}
