extension Line {
    /// Returns the line with the role added to all of its text.
    package func marked(as role: Role) -> Line {
        spans.reduce(into: Line("", until: expiry)) { line, span in
            switch span.look {
            case .role(let outer), .nested(let outer, _):
                line += Line(span.text, look: .nested(role, within: outer), link: span.link)
            case .exact, .pixels: line += Line(span.text, look: span.look)
            }
        }
    }

    /// Returns the line with every occurrence of the texts in the `match` role. Matching is case-insensitive.
    package func highlighting(_ texts: [String], asWholeWords: Bool = false) -> Line {
        let sought = texts.filter { !$0.isEmpty }.map(\.lowercaseLetters)
        guard !sought.isEmpty else { return self }
        let isMatch = spans.flatMap(\.text.lowercaseLetters).coverage(by: sought, asWholeWords: asWholeWords)
        guard isMatch.contains(true) else { return self }

        var line = Line("", until: expiry)
        var position = 0
        for span in spans {
            var rest = span.text[...]
            while !rest.isEmpty {
                let isRunMatch = isMatch[position]
                let run = rest.prefix(isMatch[position...].prefix { $0 == isRunMatch }.count)
                line += Line(String(run), look: isRunMatch ? .role(.match) : span.look, link: span.link)
                position += run.count
                rest = rest[run.endIndex...]
            }
        }
        return line
    }
}

extension String {
    /// One string per character, because a character's lowercase form can be longer than the original.
    fileprivate var lowercaseLetters: [String] { map { $0.lowercased() } }
}

extension [String] {
    /// Flags each letter that is part of one of the words. On short text, this is much faster than `ranges(of:)`.
    fileprivate func coverage(by words: [[String]], asWholeWords: Bool) -> [Bool] {
        var isCovered = [Bool](repeating: false, count: count)
        for start in indices {
            for word in words where self[start] == word.first && self[start...].starts(with: word) {
                guard !asWholeWords || (isWordEdge(at: start) && isWordEdge(at: start + word.count)) else { continue }
                isCovered.replaceSubrange(start..<start + word.count, with: repeatElement(true, count: word.count))
            }
        }
        return isCovered
    }

    /// Scripts without case, such as Chinese, may have a word's edge anywhere.
    private func isWordEdge(at index: Int) -> Bool {
        index == 0 || index == count || !self[index - 1...index].joined().allSatisfy { $0.isCased || $0.isNumber }
    }
}
