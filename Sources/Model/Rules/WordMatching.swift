import NewsbellText

extension String {
    /// Whether this text, which must be folded, has the term at the start of a word.
    ///
    /// A word's boundary is needed only beside a letter or digit of the term, so `.net` finds `ASP.NET`.
    package func holds(_ term: [Character], asWholeWords: Bool) -> Bool {
        guard let first = term.first, let last = term.last else { return false }
        return possibleStarts(of: term).contains { start in
            guard self[start...].starts(with: term) else { return false }
            let startsInsideWord = first.formsWords && self[..<start].last?.formsWords == true
            let endsInsideWord = last.formsWords && self[start...].dropFirst(term.count).first?.extendsWord == true
            return !startsInsideWord && !(asWholeWords && endsInsideWord)
        }
    }

    /// Bytes are compared where they can be, since a filter goes through thousands of comments at each key.
    private func possibleStarts(of term: [Character]) -> [Index] {
        let wanted = term.compactMap(\.asciiValue)
        guard wanted.count == term.count else { return indices.filter { self[$0] == term[0] } }
        var text = self
        let offsets = text.withUTF8 { bytes in
            bytes.indices.filter { bytes[$0] == wanted[0] && bytes[$0...].starts(with: wanted) }
        }
        return offsets.map { utf8.index(startIndex, offsetBy: $0) }
    }
}

extension Character {
    fileprivate var formsWords: Bool {
        unicodeScalars.first?.isWrittenWithoutSpaces != true && (isLetter || isNumber)
    }

    /// `+` and `#` count, so that `c` finds neither `C++` nor `C#`.
    fileprivate var extendsWord: Bool { formsWords || self == "+" || self == "#" }
}
