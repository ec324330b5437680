import NewsbellModel

enum SQLValue: Hashable {
    case integer(Int)
    case real(Double)
    case text(String)
    case null
}

protocol SQLBindable {
    var sqlValue: SQLValue { get }
}

/// Values by the names that they have in a statement, without the colon.
typealias SQLArguments = [String: (any SQLBindable)?]

extension SQLValue: SQLBindable {
    var sqlValue: SQLValue { self }
}

extension Int: SQLBindable {
    var sqlValue: SQLValue { .integer(self) }
}

extension Bool: SQLBindable {
    var sqlValue: SQLValue { .integer(self ? 1 : 0) }
}

extension Double: SQLBindable {
    var sqlValue: SQLValue { .real(self) }
}

extension String: SQLBindable {
    var sqlValue: SQLValue { .text(self) }
}

extension StoryID: SQLBindable {
    var sqlValue: SQLValue { .text(qualifiedName) }
}

extension SourceID: SQLBindable {
    var sqlValue: SQLValue { .integer(number) }
}

/// A list of numbers is bound as JSON, for `json_each` to read.
extension [Int]: SQLBindable {
    var sqlValue: SQLValue { .text("[" + map(String.init).joined(separator: ",") + "]") }
}

extension SQLArguments {
    static func + (left: SQLArguments, right: SQLArguments) -> SQLArguments {
        left.merging(right) { $1 }
    }
}
