extension String {
    /// The ranges of the http(s) addresses in the text, without any punctuation that closes the sentence.
    package var addressRanges: [Range<Index>] {
        var found: [Range<Index>] = []
        var position = startIndex
        while let start = addressStart(from: position) {
            let word = self[start...].prefix { !$0.endsAddress }
            let address = word.withoutClosingPunctuation
            if WebAddress(String(address)) != nil {
                found.append(address.startIndex..<address.endIndex)
            }
            position = word.endIndex
        }
        return found
    }

    private func addressStart(from position: Index) -> Index? {
        // Most text has no address, and a byte search shows that quickly.
        guard utf8[position...].contains(UInt8(ascii: ":")) else { return nil }
        return self[position...].indices.first { index in
            guard self[index] == "h" || self[index] == "H" else { return false }
            let start = self[index...].prefix(8).lowercased()
            return start.hasPrefix("http://") || start.hasPrefix("https://")
        }
    }
}

extension Character {
    fileprivate var endsAddress: Bool {
        isWhitespace || "<>\"`“”‘’…。、，".contains(self)
    }
}

extension Substring {
    /// A closing bracket stays if the address opened it, as in `wiki/Tide_(sea)`.
    fileprivate var withoutClosingPunctuation: Substring {
        let openers: [Character: Character] = [")": "(", "]": "[", "}": "{"]
        var unopened: [Character: Int] = [:]
        for (closer, opener) in openers {
            unopened[closer] = count { $0 == closer } - count { $0 == opener }
        }
        var address = self
        while let last = address.last {
            if let extra = unopened[last], extra > 0 {
                unopened[last] = extra - 1
            } else if !".,;:!?'*".contains(last) {
                break
            }
            address = address.dropLast()
        }
        return address
    }
}
