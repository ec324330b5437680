import CSQLite
import NewsbellModel

/// A prepared statement, and its current row. Parameters and columns are addressed by name.
final class Statement {
    private let handle: OpaquePointer?
    private let parameters: [String]
    private var columns: [String: Int32] = [:]

    init(handle: OpaquePointer?) {
        self.handle = handle
        parameters = (0..<sqlite3_bind_parameter_count(handle)).map {
            String(String(cString: sqlite3_bind_parameter_name(handle, $0 + 1)).dropFirst())
        }
        for index in 0..<sqlite3_column_count(handle) {
            columns[String(cString: sqlite3_column_name(handle, index))] = index
        }
    }

    deinit {
        sqlite3_finalize(handle)
    }

    /// Arguments that the statement does not name are ignored, so that related statements can share them.
    func bind(_ arguments: SQLArguments) {
        for (index, name) in zip(Int32(1)..., parameters) {
            assert(arguments.keys.contains(name), "No argument for :\(name)")
            switch arguments[name]??.sqlValue ?? .null {
            case .integer(let number): sqlite3_bind_int64(handle, index, Int64(number))
            case .real(let number): sqlite3_bind_double(handle, index, number)
            case .text(let text): bind_copied_text(handle, index, text, Int32(clamping: text.utf8.count))
            case .null: sqlite3_bind_null(handle, index)
            }
        }
    }

    func step() -> Int32 {
        sqlite3_step(handle)
    }

    func reset() {
        sqlite3_reset(handle)
        sqlite3_clear_bindings(handle)
    }

    var firstInteger: Int? {
        sqlite3_column_type(handle, 0) == SQLITE_INTEGER ? Int(sqlite3_column_int64(handle, 0)) : nil
    }

    func value(_ column: String) -> SQLValue {
        guard let index = columns[column] else {
            assertionFailure("The statement has no column \(column)")
            return .null
        }
        return switch sqlite3_column_type(handle, index) {
        case SQLITE_INTEGER: .integer(Int(sqlite3_column_int64(handle, index)))
        case SQLITE_FLOAT: .real(sqlite3_column_double(handle, index))
        default: sqlite3_column_text(handle, index).map { .text(String(cString: $0)) } ?? .null
        }
    }

    func integer(_ column: String) -> Int? {
        guard case .integer(let number) = value(column) else { return nil }
        return number
    }

    func real(_ column: String) -> Double? {
        switch value(column) {
        case .real(let number): number
        case .integer(let number): Double(number)
        case .text, .null: nil
        }
    }

    func text(_ column: String) -> String? {
        guard case .text(let text) = value(column) else { return nil }
        return text
    }

    func flag(_ column: String) -> Bool {
        integer(column) == 1
    }

    func storyID(_ column: String) -> StoryID? {
        text(column).flatMap(StoryID.init(qualifiedName:))
    }

    /// The lines of a column that holds a list.
    func lines(_ column: String) -> [String] {
        guard var text = text(column) else { return [] }
        return text.withUTF8 { bytes in
            bytes.split(separator: UInt8(ascii: "\n")).map { String(decoding: $0, as: UTF8.self) }
        }
    }
}
