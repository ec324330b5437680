import CSQLite

/// A matching row, as FTS5 presents it to a `FullTextFunction`. The row is valid only during the call.
struct FullTextRow {
    /// An occurrence of one of the query's phrases.
    struct Match {
        let phrase: Int
        let column: Int
        /// Token positions, counted from the start of the column.
        let tokens: Range<Int>
    }

    /// A column's text, and the byte ranges of its first tokens.
    struct Tokens {
        let text: UnsafeRawBufferPointer
        fileprivate let wanted: Int
        fileprivate(set) var byteRanges: [Range<Int>] = []
    }

    let api: Fts5ExtensionApi
    let context: OpaquePointer?

    var phraseCount: Int { Int(api.xPhraseCount(context)) }

    /// Returns the matches ordered by column, then by position.
    func matches() throws -> some RandomAccessCollection<Match> {
        var count: Int32 = 0
        try check(api.xInstCount(context, &count))
        return (0..<count).lazy.map(match(at:))
    }

    func tokenCount(inColumn column: Int) throws -> Int {
        var count: Int32 = 0
        try check(api.xColumnSize(context, Int32(column), &count))
        return Int(count)
    }

    /// Stops tokenizing after `count` tokens, so that a long text stays fast.
    func firstTokens(_ count: Int, inColumn column: Int) throws -> Tokens {
        var text: UnsafePointer<CChar>?
        var length: Int32 = 0
        try check(api.xColumnText(context, Int32(column), &text, &length))
        var tokens = Tokens(text: UnsafeRawBufferPointer(start: text, count: Int(length)), wanted: count)
        // A C callback cannot capture values, so `tokens` is passed by pointer.
        let code = withUnsafeMutablePointer(to: &tokens) { pointer in
            api.xTokenize(context, text, length, pointer) { pointer, _, _, _, start, end in
                guard let tokens = pointer?.assumingMemoryBound(to: Tokens.self) else { return SQLITE_MISUSE }
                tokens.pointee.byteRanges.append(Int(start)..<Int(end))
                return tokens.pointee.byteRanges.count < tokens.pointee.wanted ? SQLITE_OK : SQLITE_DONE
            }
        }
        try check(code)
        return tokens
    }

    private func match(at index: Int32) -> Match {
        var phrase: Int32 = 0
        var column: Int32 = 0
        var start: Int32 = 0
        // The call fails only for an index that is out of range.
        _ = api.xInst(context, index, &phrase, &column, &start)
        let length = Int(api.xPhraseSize(context, phrase))
        return Match(phrase: Int(phrase), column: Int(column), tokens: Int(start)..<Int(start) + length)
    }

    private func check(_ code: Int32) throws {
        guard code != SQLITE_OK, code != SQLITE_DONE else { return }
        throw DatabaseError(code: code, message: String(cString: sqlite3_errstr(code)))
    }
}
