/// An http(s) address: the only kind that newsbell opens or fetches on a stranger's word.
package struct WebAddress: Equatable, Sendable {
    package let text: String
    package let host: String

    /// It works on bytes, since every row on screen asks for its site at each paint.
    package init?(_ text: String) {
        let bytes = text[...].utf8
        let scheme = bytes.prefix { $0 != UInt8(ascii: ":") }
        let afterScheme = bytes[scheme.endIndex...]
        guard ["http", "https"].contains(Substring(scheme).lowercased()), afterScheme.starts(with: "://".utf8) else {
            return nil
        }
        guard !text.unicodeScalars.contains(where: \.isControl) else { return nil }

        let authority = afterScheme.dropFirst(3).prefix { !"/?#\\".utf8.contains($0) }
        let hostAndPort = authority.split(separator: UInt8(ascii: "@")).last ?? authority.prefix(0)
        let isIPv6 = hostAndPort.first == UInt8(ascii: "[")
        let host = Substring(hostAndPort.prefix { $0 != UInt8(ascii: isIPv6 ? "]" : ":") }).lowercased()
        guard !host.isEmpty else { return nil }
        self.text = text
        self.host = isIPv6 ? host + "]" : host
    }

    /// The host as people name it.
    package var site: String {
        host.hasPrefix("www.") ? String(host.dropFirst(4)) : host
    }
}

extension String {

    /// Where the text holds http(s) addresses. Punctuation that closes the sentence is not part of one.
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
        // Most text has no address, and a search through the bytes finds that out quickly.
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
