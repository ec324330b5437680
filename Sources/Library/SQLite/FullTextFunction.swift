import CSQLite

/// An SQL function that computes a string for each row that a full-text search finds.
final class FullTextFunction: Sendable {
    let name: String
    private let body: @Sendable (FullTextRow) throws -> String

    init(name: String, body: @escaping @Sendable (FullTextRow) throws -> String) {
        self.name = name
        self.body = body
    }

    /// Returns SQLite's result code. SQLite holds only an unsafe pointer, so the function must outlive the connection.
    func register(in connection: OpaquePointer?) -> Int32 {
        create_full_text_function(connection, name, Unmanaged.passUnretained(self).toOpaque()) {
            api, context, result, _, _ in
            guard let api = api?.pointee, let pointer = api.xUserData(context) else { return }
            let function = Unmanaged<FullTextFunction>.fromOpaque(pointer).takeUnretainedValue()
            do {
                let text = try function.body(FullTextRow(api: api, context: context))
                result_copied_text(result, text, Int32(clamping: text.utf8.count))
            } catch {
                sqlite3_result_error_code(result, (error as? DatabaseError)?.code ?? SQLITE_ERROR)
            }
        }
    }
}
