extension String {
    /// One line that a terminal shows as it is: no controls, no direction overrides, single spaces.
    package var cleanedLine: String {
        if let plain = trimmedIfPlain { return plain }
        var scalars = String.UnicodeScalarView()
        var hasPendingSpace = false
        for scalar in unicodeScalars {
            if scalar.separatesWords {
                hasPendingSpace = !scalars.isEmpty
            } else if !scalar.isControl {
                if hasPendingSpace { scalars.append(" ") }
                scalars.append(scalar)
                hasPendingSpace = false
            }
        }
        return String(scalars)
    }

    /// The fast path for printable ASCII with single spaces, which most text is. Nil for any other text.
    private var trimmedIfPlain: String? {
        var text = self
        return text.withUTF8 { all in
            var bytes = all.drop { $0 == 0x20 }
            while let last = bytes.last, last == 0x20 || last == 0x0A {
                bytes = bytes.dropLast()
            }
            var previous: UInt8 = 0
            for byte in bytes {
                guard (0x20..<0x7F).contains(byte), byte != 0x20 || previous != 0x20 else { return nil }
                previous = byte
            }
            return bytes.count == all.count
                ? self : String(decoding: UnsafeBufferPointer(rebasing: bytes), as: UTF8.self)
        }
    }

    /// Like `cleanedLine`, but spacing and line breaks survive, and tabs become spaces.
    package var cleanedBlock: String { cleanedCode.replacing("\t", with: "    ") }

    /// Like `cleanedBlock`, but tabs survive too, since some languages depend on them.
    package var cleanedCode: String {
        String(UnicodeScalarView(unicodeScalars.filter { $0 == "\n" || $0 == "\t" || !$0.isControl }))
    }

    package var trimmed: String {
        guard let first = firstIndex(where: { !$0.isWhitespace }) else { return "" }
        return String(self[first...]).withoutTrailingSpace
    }

    package var withoutTrailingSpace: String {
        guard let last = lastIndex(where: { !$0.isWhitespace }) else { return "" }
        return String(self[...last])
    }

    package var nonEmpty: String? { isEmpty ? nil : self }

    /// At most `limit` scalars. Counting characters would not bound the size, since one can hold any number of marks.
    package func limited(to limit: Int) -> String {
        guard utf8.count > limit, unicodeScalars.count > limit else { return self }
        return String(UnicodeScalarView(unicodeScalars.prefix(limit - 1))) + "…"
    }
}

extension Substring {
    package var cleanedLine: String { String(self).cleanedLine }
    package var trimmed: String { String(self).trimmed }
}

extension Unicode.Scalar {
    /// True for control characters, and for the invisible marks that change the direction of text.
    package var isControl: Bool {
        switch value {
        case 0..<0x20, 0x7F...0x9F, 0x061C, 0x200E, 0x200F, 0x2028...0x202E, 0x2066...0x2069, 0xFEFF: true
        default: false
        }
    }

    package var separatesWords: Bool {
        switch value {
        case 0x09...0x0D, 0x20, 0x85, 0xA0, 0x2028, 0x2029: true
        default: false
        }
    }
}
