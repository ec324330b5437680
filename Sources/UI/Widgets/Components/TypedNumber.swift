/// The number of a row, as the user types it digit by digit.
package struct TypedNumber {
    private var value: Int = 0

    package init() {}

    /// Returns the number so far, if a row has it. A digit that would make it too high starts a new number.
    package mutating func add(_ key: Key, upTo highest: Int) -> Int? {
        guard case .character(let scalar) = key, let digit = Int(String(scalar)) else { return nil }
        let longer = value * 10 + digit
        value = longer <= highest ? longer : digit
        return value >= 1 && value <= highest ? value : nil
    }
}
